package dev.tarn.kafka.read;

import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.MapType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/// What Kafka tells of a message, for a METADATA column.
enum RecordFact {
    TOPIC,
    PARTITION,
    OFFSET,
    TIMESTAMP,
    TIMESTAMP_TYPE,
    LEADER_EPOCH,
    HEADERS;

    private static final int MILLISECOND_PRECISION = 3;
    private static final MapType HEADERS_TYPE =
            new MapType(TextType.VARCHAR, BinaryType.VARBINARY, /* nullableValues= */ true);

    static Optional<RecordFact> named(String key) {
        return Stream.of(values()).filter(fact -> fact.key().equals(key)).findAny();
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Field field(String name, ZoneId zone) {
        Type type =
                switch (this) {
                    case TOPIC, TIMESTAMP_TYPE -> TextType.VARCHAR;
                    case PARTITION, LEADER_EPOCH -> IntegerType.INT;
                    case OFFSET -> IntegerType.BIGINT;
                    case TIMESTAMP -> new TimestampType(MILLISECOND_PRECISION, Optional.of(zone));
                    case HEADERS -> HEADERS_TYPE;
                };
        return new Field(name, type, this == LEADER_EPOCH);
    }

    /// @param records of one partition, and at least one
    Vector of(List<ConsumerRecord<byte[], byte[]>> records) {
        ConsumerRecord<byte[], byte[]> first = records.getFirst();
        return switch (this) {
            case TOPIC -> ConstantVector.of(Value.of(first.topic()), records.size());
            case PARTITION -> ConstantVector.of(Value.of(first.partition()), records.size());
            case OFFSET ->
                    LongVector.of(records.stream().mapToLong(ConsumerRecord::offset).toArray());
            case TIMESTAMP ->
                    LongVector.of(
                            records.stream()
                                    .mapToLong(each ->
                                            TimeUnit.MILLISECONDS.toMicros(each.timestamp()))
                                    .toArray());
            case TIMESTAMP_TYPE ->
                    Vectors.of(
                            TextType.VARCHAR,
                            records.stream()
                                    .map(each -> Bytes.of(each.timestampType().name))
                                    .toList());
            case LEADER_EPOCH ->
                    Vectors.of(
                            IntegerType.INT,
                            records.stream().map(RecordFact::leaderEpochOf).toList());
            case HEADERS ->
                    Vectors.of(HEADERS_TYPE, records.stream().map(RecordFact::headersOf).toList());
        };
    }

    private static @Nullable Long leaderEpochOf(ConsumerRecord<byte[], byte[]> record) {
        return record.leaderEpoch().map(Integer::longValue).orElse(null);
    }

    /// Of headers with one name, the last counts.
    private static List<List<@Nullable Bytes>> headersOf(ConsumerRecord<byte[], byte[]> record) {
        Map<String, List<@Nullable Bytes>> entries = new LinkedHashMap<>();
        for (Header header : record.headers()) {
            List<@Nullable Bytes> entry = new ArrayList<>();
            entry.add(Bytes.of(header.key()));
            entry.add(header.value() == null ? null : Bytes.of(header.value()));
            entries.put(header.key(), entry);
        }
        return List.copyOf(entries.values());
    }
}
