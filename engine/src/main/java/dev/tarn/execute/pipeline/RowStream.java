package dev.tarn.execute.pipeline;

import dev.tarn.error.SqlError;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The rows of a flow in their order, for a reader that pulls. Workers run a bounded way ahead of
/// the reader, and a failure surfaces only when the rows before it have been read.
public final class RowStream implements AutoCloseable {
    private static final long MOST_BUFFERED_BYTES = 32L << 20;

    /// What a batch costs even if it has no columns, and a morsel even if it has no rows.
    private static final long OVERHEAD_BYTES = 16L << 10;

    private static final long CHECK_INTERVAL_MILLIS = 20;

    private static final class Output {
        final Deque<Batch> batches = new ArrayDeque<>();
        boolean complete;
    }

    private final Execution execution;
    private final long mostBufferedBytes;
    private final CompletableFuture<Void> producer;
    private final Map<Long, Output> outputs = new HashMap<>();
    private long currentMorsel;
    private long bufferedBytes;
    private boolean ended;
    private @Nullable SqlError failure;

    /// Starts to run the flow that `open` makes, which may itself take long.
    public RowStream(Execution parent, Function<Execution, Flow> open) {
        Execution own = parent.child();
        execution = own;
        mostBufferedBytes = Math.min(MOST_BUFFERED_BYTES, own.memory().workBytes() / 2);
        producer = CompletableFuture.runAsync(() -> produce(own, open), own.pool());
    }

    /// The next batch, which is loaded, or none at the end.
    public synchronized Optional<Batch> next() {
        while (true) {
            execution.cancellation().check();
            Output output = outputs.get(currentMorsel);
            if (output != null && !output.batches.isEmpty()) {
                Batch batch = output.batches.remove();
                release(batch.retainedBytes());
                return Optional.of(batch);
            } else if (output != null && output.complete) {
                outputs.remove(currentMorsel++);
                release(0);
            } else if (failure != null) {
                throw failure;
            } else if (ended) {
                return Optional.empty();
            } else {
                await(CHECK_INTERVAL_MILLIS);
            }
        }
    }

    /// Whether [#next] would now return without waiting. It waits for that no longer than
    /// `patience`.
    public synchronized boolean awaitNext(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        while (true) {
            Output output = outputs.get(currentMorsel);
            if (output != null && output.batches.isEmpty() && output.complete) {
                outputs.remove(currentMorsel++);
                release(0);
            } else if (ended || (output != null && !output.batches.isEmpty())) {
                return true;
            } else if (deadline - System.nanoTime() <= 0) {
                return false;
            } else {
                execution.cancellation().check();
                await(
                        Math.clamp(
                                TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime()),
                                1,
                                CHECK_INTERVAL_MILLIS));
            }
        }
    }

    /// Stops the workers, and waits until they have gone.
    @Override
    public void close() {
        execution.cancellation().cancel();
        synchronized (this) {
            notifyAll();
        }
        producer.join();
    }

    private void produce(Execution own, Function<Execution, Flow> open) {
        SqlError error = null;
        try {
            own.drain(open.apply(own), Producer::new);
        } catch (RuntimeException | Error e) {
            error = SqlError.from(e);
        }
        synchronized (this) {
            failure = error;
            ended = true;
            notifyAll();
        }
    }

    private void release(long bytes) {
        bufferedBytes -= bytes + OVERHEAD_BYTES;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private void await(long millis) {
        try {
            wait(millis);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            execution.cancellation().cancel();
        }
    }

    private final class Producer implements Sink {
        private Output output = new Output();
        private Runnable check = () -> {};
        private long morsel;

        @Override
        public void beginMorsel(Turn turn) {
            output = new Output();
            check = turn::check;
            morsel = turn.number();
            offer(0, () -> outputs.put(morsel, output));
        }

        @Override
        public void push(Batch batch) {
            Batch loaded = batch.loaded();
            offer(loaded.retainedBytes(), () -> output.batches.add(loaded));
        }

        @Override
        public void endMorsel() {
            synchronized (RowStream.this) {
                output.complete = true;
                RowStream.this.notifyAll();
            }
        }

        private void offer(long bytes, Runnable add) {
            synchronized (RowStream.this) {
                // The morsel that the reader waits for may always add a batch, or nothing would
                // move.
                while (bufferedBytes > mostBufferedBytes
                        && !(morsel == currentMorsel && output.batches.size() < 2)) {
                    check.run();
                    await(CHECK_INTERVAL_MILLIS);
                }
                bufferedBytes += bytes + OVERHEAD_BYTES;
                add.run();
                RowStream.this.notifyAll();
            }
        }
    }
}
