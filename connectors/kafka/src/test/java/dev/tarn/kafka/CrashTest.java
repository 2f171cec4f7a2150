package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/// While a producer writes, a JVM with jobs is killed again and again and the broker is restarted.
/// `-Dtarn.kills=20` makes it last longer.
class CrashTest extends KafkaCase {
    private static final int KILLS = Integer.getInteger("tarn.kills", 3);
    private static final int PARTITIONS = 3;

    private final AtomicBoolean isDone = new AtomicBoolean();

    @Test
    void tableAndTopicEndEqualToTheSource() throws Exception {
        broker.createTopic("origin", PARTITIONS);
        broker.createTopic("onward", PARTITIONS);
        define("origin", "n INT", CSV, "scan.startup.mode=latest-offset");
        define("onward", "n INT", CSV, "key.format=csv", "key.fields=n");
        run(
                "CREATE TABLE kept (n INT)",
                "CREATE JOB inward AS INSERT INTO kept SELECT n FROM origin");
        awaitRunning();
        run("CREATE JOB outward AS INSERT INTO onward SELECT n FROM kept");
        close();

        var producing = new FutureTask<>(this::produce);
        Thread.ofPlatform().start(producing);
        try {
            var random = new Random(1);
            for (int kill = 0; kill < KILLS; kill++) {
                runAndKill(kill == KILLS / 2, random.nextInt(400));
            }
        } finally {
            isDone.set(true);
        }
        int count = producing.get();

        open();
        List<String> source = sorted(broker.values("origin"));
        assertThat(source).hasSize(count);
        Eventually.holds(() -> assertThat(sorted(broker.values("onward"))).isEqualTo(source));
        assertThat(sorted(rows("SELECT n FROM kept"))).isEqualTo(source);
    }

    private void runAndKill(boolean restartsBroker, int delayMillis) throws Exception {
        Process child =
                Child.java(Child.CLASS_PATH, Child.class.getName(), url())
                        .redirectOutput(folder.resolve("log").toFile())
                        .start();
        try {
            awaitOutput();
            if (restartsBroker) {
                broker.stop();
                broker.start();
                awaitOutput();
            }
            Thread.sleep(delayMillis);
            assertThat(child.isAlive()).isTrue();
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    /// Waits for more than the marker of an aborted transaction, so that kills find the jobs busy.
    private void awaitOutput() throws Exception {
        long before = onwardEnd();
        Eventually.holds(() -> assertThat(onwardEnd()).isGreaterThan(before + 1));
    }

    private long onwardEnd() throws Exception {
        var partition = new TopicPartition("onward", 0);
        return broker.admin
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .get()
                .offset();
    }

    private int produce() throws InterruptedException {
        try (KafkaProducer<String, String> producer = broker.newProducer(Map.of())) {
            int count = 0;
            while (!isDone.get()) {
                for (int burst = 0; burst < 10; burst++, count++) {
                    var _ =
                            producer.send(
                                    new ProducerRecord<>(
                                            "origin",
                                            count % PARTITIONS,
                                            null,
                                            Integer.toString(count)));
                }
                Thread.sleep(10);
            }
            return count;
        }
    }

    private static List<String> sorted(List<String> values) {
        return values.stream().sorted().toList();
    }
}
