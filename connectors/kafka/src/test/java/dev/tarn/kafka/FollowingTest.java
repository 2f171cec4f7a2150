package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/// Stored jobs that read topics.
class FollowingTest extends KafkaCase {
    @Test
    void resumesFromItsOwnOffsetsAndTellsTheGroup() throws Exception {
        broker.createTopic("resumed", 1);
        broker.send("resumed", 0, "1");
        follow("resumed", "scan.startup.mode=latest-offset", "properties.group.id=watched");
        close();
        broker.send("resumed", 0, "2", "3");
        open();
        awaitRows("SELECT * FROM kept", "2", "3");
        Eventually.holds(() ->
                assertThat(
                                broker.admin
                                        .listConsumerGroupOffsets("watched")
                                        .partitionsToOffsetAndMetadata()
                                        .get()
                                        .values())
                        .extracting(OffsetAndMetadata::offset)
                        .containsExactly(3L));
        Eventually.holds(() -> assertRows("SELECT lag_ms FROM `system`.jobs", "0"));
    }

    @Test
    void findsNewPartitionsAndTopics() throws Exception {
        broker.createTopic("grown-1", 1);
        follow(
                "grown",
                "topic-pattern=grown-.*",
                "scan.startup.mode=latest-offset",
                "scan.topic-partition-discovery.interval=100 ms");
        broker.createTopic("grown-2", 1);
        broker.admin.createPartitions(Map.of("grown-1", NewPartitions.increaseTo(2))).all().get();
        broker.send("grown-2", 0, "1");
        broker.send("grown-1", 1, "2");
        awaitRows("SELECT * FROM kept", "1", "2");
    }

    @Test
    void keepsAWatermarkForEachPartition() throws Exception {
        broker.createTopic("timed", 2);
        broker.send("timed", 0, "2024-01-01 00:00:10", "2024-01-01 00:05:00");
        define("timed", "ts TIMESTAMP(3), WATERMARK FOR ts AS ts", CSV, EARLIEST);
        run(
                "CREATE TABLE kept (n BIGINT)",
                """
                CREATE JOB j AS INSERT INTO kept
                SELECT count(*) FROM TABLE(TUMBLE(TABLE timed, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end
                """);
        awaitRows("SELECT rows_read FROM `system`.jobs", "2");
        broker.send("timed", 1, "2024-01-01 00:00:20", "2024-01-01 00:02:00");
        awaitRows("SELECT * FROM kept", "2");
    }

    @Test
    void stopsAtABadMessageOrSetsItAside() throws Exception {
        broker.createTopic("bad", 2);
        follow("bad", "scan.startup.mode=latest-offset");
        broker.send("bad", 1, "1", "two", "3");
        awaitJobError("bad message at bad-1 offset 1");

        run("DROP JOB j", "DROP TABLE kept");
        follow("bad", EARLIEST, "rejects-table=rejects");
        awaitRows("SELECT * FROM kept", "1", "3");
        assertRows("SELECT `position`, CAST(message AS STRING) FROM rejects", "bad-1 offset 1 two");
    }

    @Test
    void refusesToPassOverDeletedMessages() throws Exception {
        broker.createTopic("expired", 1);
        follow("expired", EARLIEST, "properties.auto.offset.reset=earliest");
        run("STOP JOB j");
        broker.send("expired", 0, "1", "2", "3");
        broker.admin
                .deleteRecords(
                        Map.of(new TopicPartition("expired", 0), RecordsToDelete.beforeOffset(2)))
                .all()
                .get();
        run("START JOB j");
        awaitJobError("Kafka has deleted offsets 0 to 1 of expired-0 before they were read");
        assertRows("SELECT * FROM kept");
    }

    @Test
    void noticesATopicThatWasDeletedOrMadeAgain() throws Exception {
        broker.createTopic("remade", 1);
        follow("remade", EARLIEST, "scan.topic-partition-discovery.interval=100 ms");
        broker.admin.deleteTopics(List.of("remade")).all().get();
        awaitJobError("there is no such topic");
        broker.createTopic("remade", 1);
        awaitJobError("topic remade was deleted and made again");
    }

    private void follow(String table, String... options) throws Exception {
        define(
                table,
                "n INT",
                Stream.concat(Stream.of(CSV), Stream.of(options)).toArray(String[]::new));
        run("CREATE TABLE kept (n INT)", "CREATE JOB j AS INSERT INTO kept SELECT n FROM " + table);
        awaitRunning();
    }
}
