package dev.tarn.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

class WritingTest extends KafkaCase {
    @Test
    void insertsKeysHeadersAndTimestamps() throws Exception {
        broker.createTopic("full", 3);
        define(
                "t",
                """
                ts TIMESTAMP(3) METADATA FROM 'timestamp', id INT, `offset` BIGINT METADATA VIRTUAL,
                headers MAP<STRING, STRING> METADATA, v STRING
                """,
                "topic=full",
                "format=json",
                "key.format=csv",
                "key.fields=id",
                "value.fields-include=EXCEPT_KEY",
                "sink.partitioner=fixed");
        run(
                "INSERT INTO t VALUES (TIMESTAMP '1970-01-01 00:00:02.5', 1, MAP['h', 'x'], 'a')",
                "INSERT INTO t (id, v) VALUES (2, 'b')");

        Eventually.holds(() ->
                assertThat(broker.records("full"))
                        .map(each -> each.partition() + " " + each.key() + " " + each.value())
                        .containsExactly("0 1 {\"v\":\"a\"}", "0 2 {\"v\":\"b\"}"));
        ConsumerRecord<String, String> first = broker.records("full").getFirst();
        assertThat(first.timestamp()).isEqualTo(2500);
        assertThat(first.headers()).containsExactly(new RecordHeader("h", "x".getBytes(UTF_8)));
    }

    @Test
    void aStatementThatFailsWritesNothing() throws Exception {
        broker.createTopic("whole", 1);
        define("whole", "n BIGINT", CSV);
        run("SET dialect = 'tarn'", "SET threads = 1");
        assertFails("INSERT INTO whole SELECT 1 DIV (40000 - i) FROM range(50000) t(i)", "by zero");
        run("INSERT INTO whole SELECT i FROM range(3) t(i)");
        Eventually.holds(() -> assertThat(broker.values("whole")).containsExactly("0", "1", "2"));
        assertThat(broker.records("whole").getFirst().offset())
                .as("after the aborted ones")
                .isPositive();
    }

    @Test
    void writesUpsertsWithTombstonesAndChanges() throws Exception {
        broker.createTopic("totals", 1);
        broker.createTopic("events", 1);
        define(
                "totals",
                "k INT PRIMARY KEY NOT ENFORCED, n INT",
                "connector=upsert-kafka",
                "key.format=csv",
                "value.format=csv");
        define(
                "events",
                "k INT, n INT",
                "format=debezium-json",
                "sink.delivery-guarantee=at-least-once",
                EARLIEST,
                BOUNDED);
        run(
                "CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, k INT, n INT)",
                "CREATE JOB j AS INSERT INTO totals SELECT k, sum(n) FROM t GROUP BY k",
                "CREATE JOB e AS INSERT INTO events SELECT k, sum(n) FROM t GROUP BY k",
                "INSERT INTO t VALUES (1, 7, 10)");
        Eventually.holds(() -> assertThat(broker.values("totals")).containsExactly("7,10"));
        awaitRows("SELECT * FROM events", "7 10");
        run("INSERT INTO t VALUES (2, 7, 5)");
        Eventually.holds(() -> assertThat(broker.values("totals")).containsExactly("7,10", "7,15"));
        awaitRows("SELECT * FROM events", "7 15");
        run("DELETE FROM t");
        Eventually.holds(
                () -> assertThat(broker.values("totals")).containsExactly("7,10", "7,15", null));
        awaitRows("SELECT * FROM events");
        assertThat(broker.records("totals")).map(ConsumerRecord::key).containsOnly("7");
    }

    @Test
    void reportsAMessageThatKafkaRefuses() throws Exception {
        broker.createTopic("large", 1);
        for (String guarantee : List.of("exactly-once", "at-least-once")) {
            define(
                    "large",
                    "v STRING",
                    CSV,
                    "properties.max.request.size=200",
                    "sink.delivery-guarantee=" + guarantee);
            assertFails(
                    "INSERT INTO large VALUES ('%s'), (REPEAT('x', 300))".formatted(guarantee),
                    "max.request.size");
        }
        Eventually.holds(() -> assertThat(broker.values("large")).containsExactly("at-least-once"));
    }
}
