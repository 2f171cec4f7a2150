package dev.tarn.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;

/// Queries over topics, up to a bound.
class ReadingTest extends KafkaCase {
    @Test
    void startsAndEndsWhereItIsTold() throws Exception {
        broker.createTopic("bounds", 2);
        for (int n = 0; n < 6; n++) {
            broker.send(
                    new ProducerRecord<>("bounds", n % 2, 1000L * n, null, Integer.toString(n)));
        }
        broker.admin
                .alterConsumerGroupOffsets(
                        "both",
                        Map.of(
                                new TopicPartition("bounds", 0), new OffsetAndMetadata(2),
                                new TopicPartition("bounds", 1), new OffsetAndMetadata(1)))
                .all()
                .get();

        assertReads("0 1 2 3 4 5", EARLIEST);
        assertReads("", "scan.startup.mode=latest-offset");
        assertReads("3 4 5", "properties.group.id=both");
        assertReads(
                "0 1 2 3 4 5", "properties.group.id=new", "properties.auto.offset.reset=earliest");
        assertReads("5", "scan.startup.mode=timestamp", "scan.startup.timestamp-millis=4001");
        assertReads(
                "1 3 4 5",
                "scan.startup.mode=specific-offsets",
                "scan.startup.specific-offsets=partition:0,offset:2");
        assertReads(
                "0 1 2", EARLIEST, "scan.bounded.mode=group-offsets", "properties.group.id=both");
        assertReads(
                "0 1 2 3 4",
                EARLIEST,
                "scan.bounded.mode=timestamp",
                "scan.bounded.timestamp-millis=5000");
        assertReads(
                "1 3",
                EARLIEST,
                "scan.bounded.mode=specific-offsets",
                "scan.bounded.specific-offsets=partition:1,offset:2");

        define("bounds", "n INT", CSV, BOUNDED, "properties.group.id=new");
        assertFails("SELECT * FROM bounds", "the group new has committed no offset for bounds-0");
        define(
                "bounds",
                "n INT",
                CSV,
                BOUNDED,
                "scan.startup.mode=specific-offsets",
                "scan.startup.specific-offsets=partition:2,offset:0");
        assertFails("SELECT * FROM bounds", "topic bounds has no partition 2");
    }

    @Test
    void readsListsAndPatternsOfTopics() throws Exception {
        for (String topic : List.of("log-1", "log-2", "log-22")) {
            broker.createTopic(topic, 1);
            broker.send(topic, 0, "7");
        }
        String columns = "n INT, topic STRING METADATA VIRTUAL";
        define("listed", columns, CSV, EARLIEST, BOUNDED, "topic=log-1;log-22");
        define("matched", columns, CSV, EARLIEST, BOUNDED, "topic-pattern=log-[0-9]");
        assertRows("SELECT * FROM listed", "7 log-1", "7 log-22");
        assertRows("SELECT * FROM matched", "7 log-1", "7 log-2");
        assertRows("SELECT count(*) FROM matched", "2");
    }

    @Test
    void readsKeysAndMetadata() throws Exception {
        broker.createTopic("keyed", 2);
        List<Header> headers =
                List.of(
                        new RecordHeader("h", "old".getBytes(UTF_8)),
                        new RecordHeader("h", "new".getBytes(UTF_8)),
                        new RecordHeader("none", null));
        broker.send(new ProducerRecord<>("keyed", 1, 1500L, "{\"id\":1}", "{\"id\":10}", headers));
        broker.send(new ProducerRecord<String, String>("keyed", 1, 1600L, "{\"id\":2}", null));
        broker.send(new ProducerRecord<>("keyed", 1, 1700L, null, "{\"id\":30}"));
        define(
                "keyed",
                """
                k_id INT, id INT, `partition` BIGINT METADATA VIRTUAL, `offset` INT METADATA VIRTUAL,
                ts TIMESTAMP(3) METADATA FROM 'timestamp', kind STRING METADATA FROM 'timestamp-type',
                leader INT METADATA FROM 'leader-epoch', headers MAP<STRING, BYTES> METADATA
                """,
                "value.format=json",
                "key.format=json",
                "key.fields=k_id",
                "key.fields-prefix=k_",
                "value.fields-include=EXCEPT_KEY",
                EARLIEST,
                BOUNDED);
        assertRows(
                "SELECT k_id, id, `partition`, `offset`, ts, kind, leader, CAST(headers['h'] AS"
                        + " STRING), CARDINALITY(headers) FROM keyed",
                "1 10 1 0 1970-01-01 00:00:01.500 CreateTime 0 new 2",
                "null 30 1 2 1970-01-01 00:00:01.700 CreateTime 0 null 0");
    }

    @Test
    void appliesUpsertsAndTombstones() throws Exception {
        broker.createTopic("upserts", 2);
        for (String[] message :
                new String[][] {
                    {"1", "1,a"}, {"2", "2,b"}, {"1", "1,c"}, {"2", null}, {"3", null}, {"4", "4,d"}
                }) {
            broker.send(new ProducerRecord<>("upserts", message[0], message[1]));
        }
        define(
                "upserts",
                "id INT PRIMARY KEY NOT ENFORCED, v STRING NOT NULL",
                "connector=upsert-kafka",
                "key.format=csv",
                "value.format=csv",
                BOUNDED);
        assertRows("SELECT * FROM upserts", "1 c", "4 d");
        assertRows("SELECT count(*) FROM upserts", "2");

        broker.send(new ProducerRecord<>("upserts", 0, null, null));
        assertFails("SELECT * FROM upserts", "the message has no key");
    }

    @Test
    void readsChangesWithTheMetadataOfTheirFormat() throws Exception {
        broker.createTopic("changes", 1);
        broker.send(
                "changes",
                0,
                "{\"op\":\"c\",\"after\":{\"n\":1},\"source\":{\"table\":\"t\"}}",
                "{\"op\":\"c\",\"after\":{\"n\":5},\"source\":{\"table\":\"t\"}}",
                "{\"op\":\"u\",\"before\":{\"n\":1},\"after\":{\"n\":2},\"source\":{\"table\":\"t\"}}",
                null);
        define(
                "changes",
                "origin STRING METADATA FROM 'value.source.table' VIRTUAL, n INT",
                "format=debezium-json",
                EARLIEST,
                BOUNDED);
        assertRows("SELECT origin, sum(n) FROM changes GROUP BY origin", "t 7");
    }

    @Test
    void seesOnlyWhatWasCommitted() throws Exception {
        broker.createTopic("undone", 1);
        try (KafkaProducer<String, String> producer =
                broker.newProducer(Map.of("transactional.id", "undone"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("undone", "1")).get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("undone", "2")).get();
            producer.abortTransaction();
        }
        define("undone", "n INT", CSV, EARLIEST, BOUNDED);
        awaitRows("SELECT * FROM undone", "1");
        define(
                "undone",
                "n INT",
                CSV,
                EARLIEST,
                BOUNDED,
                "properties.isolation.level=read_uncommitted");
        assertRows("SELECT * FROM undone", "1", "2");
    }

    private void assertReads(String numbers, String... options) throws SQLException {
        define(
                "bounds",
                "n INT",
                Stream.concat(Stream.of(CSV, BOUNDED), Stream.of(options)).toArray(String[]::new));
        assertRows("SELECT * FROM bounds", numbers.isEmpty() ? new String[0] : numbers.split(" "));
    }
}
