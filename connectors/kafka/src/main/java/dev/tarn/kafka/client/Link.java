package dev.tarn.kafka.client;

import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/// The clients of one reader or writer, with a thread for their blocking calls. Whoever waits for
/// such a call can be cancelled.
public final class Link implements AutoCloseable {
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(20);
    private static final Duration GRACE = Duration.ofMillis(250);
    private static final Duration ADMIN_CLOSING = Duration.ofSeconds(1);
    private static final Duration PRODUCER_CLOSING = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final Cancellation cancellation;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(Link::newThread);

    /// Only that thread touches it.
    private final Deque<Runnable> closings = new ArrayDeque<>();

    private Link(Cluster cluster, Cancellation cancellation) {
        this.cluster = cluster;
        this.cancellation = cancellation;
    }

    /// Makes something that owns a link, which is closed if that fails.
    public static <T> T open(Cluster cluster, Cancellation cancellation, Function<Link, T> owner) {
        var link = new Link(cluster, cancellation);
        try {
            return owner.apply(link);
        } catch (RuntimeException | Error failure) {
            link.close();
            throw failure;
        }
    }

    public Admin newAdmin() {
        return connect(
                () -> Admin.create(cluster.adminSettings()), admin -> admin.close(ADMIN_CLOSING));
    }

    public KafkaConsumer<byte[], byte[]> newConsumer(Optional<String> group, int pollRecords) {
        Map<String, Object> settings = cluster.consumerSettings(group, pollRecords);
        return connect(
                () ->
                        new KafkaConsumer<>(
                                settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()),
                consumer -> consumer.close(CloseOptions.timeout(Duration.ZERO)));
    }

    /// Closing the link aborts the transaction that it has open.
    ///
    /// @param defaults for the settings that the table leaves out
    public KafkaProducer<byte[], byte[]> newProducer(Map<String, String> defaults) {
        Map<String, Object> settings = cluster.producerSettings();
        defaults.forEach(settings::putIfAbsent);
        return connect(
                () ->
                        new KafkaProducer<>(
                                settings, new ByteArraySerializer(), new ByteArraySerializer()),
                producer -> producer.close(PRODUCER_CLOSING));
    }

    /// Waits for work, which an error calls by `attempt`, as in [Cluster#failure].
    public <T> T call(String attempt, Callable<T> work) {
        return await(attempt, start(work), Duration.ZERO);
    }

    /// Runs work that is better not left half done: if it is cancelled, it gets a moment more.
    public void run(String attempt, Runnable work) {
        await(attempt, start(Executors.callable(work)), GRACE);
    }

    public <T> Future<T> start(Callable<T> work) {
        return thread.submit(work);
    }

    public <T> T await(String attempt, Future<T> work) {
        return await(attempt, work, Duration.ZERO);
    }

    public void checkCancellation() {
        cancellation.check();
    }

    @Override
    public void close() {
        Future<Object> closed = start(Executors.callable(() -> closings.forEach(Runnable::run)));
        thread.shutdown();
        try {
            waitFor(closed, GRACE);
        } catch (SqlError _) {
            // The clients go on closing without anyone to wait for them.
        }
    }

    private <T> T connect(Supplier<T> client, Consumer<T> closing) {
        return call(
                "start a client",
                () -> {
                    T made = client.get();
                    closings.push(() -> closing.accept(made));
                    return made;
                });
    }

    private <T> T await(String attempt, Future<T> work, Duration grace) {
        try {
            waitFor(work, grace);
        } finally {
            work.cancel(/* mayInterruptIfRunning= */ true);
        }
        if (work.state() == Future.State.SUCCESS) {
            return work.resultNow();
        }
        throw work.exceptionNow() instanceof SqlError error
                ? error
                : cluster.failure(attempt, work.exceptionNow());
    }

    private void waitFor(Future<?> work, Duration grace) {
        while (!endsWithin(work, CHECK_INTERVAL)) {
            try {
                cancellation.check();
            } catch (SqlError cancelled) {
                if (!endsWithin(work, grace)) {
                    throw cancelled;
                }
            }
        }
    }

    private static boolean endsWithin(Future<?> work, Duration time) {
        try {
            work.get(time.toNanos(), TimeUnit.NANOSECONDS);
            return true;
        } catch (ExecutionException _) {
            return true;
        } catch (TimeoutException _) {
            return false;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw SqlError.of(ErrorCode.CANCELLED, "the statement was interrupted");
        }
    }

    private static Thread newThread(Runnable work) {
        Thread thread = Thread.ofPlatform().name("tarn-kafka").daemon().unstarted(work);
        // The clients look for login modules and plug-ins there, and their own threads inherit it.
        thread.setContextClassLoader(Link.class.getClassLoader());
        return thread;
    }
}
