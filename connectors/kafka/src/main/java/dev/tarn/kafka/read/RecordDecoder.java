package dev.tarn.kafka.read;

import dev.tarn.catalog.TableColumn;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.connector.message.MessageDecoder;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.table.KafkaTable;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Makes rows of messages, from their keys, their values and what Kafka tells of them.
final class RecordDecoder {
    private static final int NO_ROW = -1;

    private final List<Field> fields;
    private final List<Integer> columns;
    private final Optional<Consumer<ReadRequest.Reject>> rejects;
    private final boolean isUpsert;
    private final Map<Integer, RecordFact> facts = new HashMap<>();

    /// The source's fields that the batches of each decoder have.
    private final List<Integer> keyColumns;

    private final List<Integer> valueColumns;

    private final Optional<MessageDecoder> keys;
    private final MessageDecoder values;
    private final boolean needsKey;

    /// Where the parts of each row lie.
    private static final class Origins {
        final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        final IntStream.Builder keyRows = IntStream.builder();
        final IntStream.Builder valueRows = IntStream.builder();

        void add(ConsumerRecord<byte[], byte[]> record, int keyRow, int valueRow) {
            records.add(record);
            keyRows.add(keyRow);
            valueRows.add(valueRow);
        }
    }

    RecordDecoder(KafkaTable table, List<Field> fields, ReadRequest request) {
        this.fields = fields;
        columns = request.columns();
        rejects = request.rejects();
        isUpsert = table.mode() == ChangeMode.UPSERT;

        List<Integer> inValue = new ArrayList<>(table.value().columns());
        List<String> formatKeys = new ArrayList<>();
        int position = table.declared().storedFields().size();
        for (TableColumn column : table.declared().metadataColumns()) {
            Optional<RecordFact> fact = RecordFact.named(Connectors.metadataKey(column));
            if (fact.isPresent()) {
                facts.put(position, fact.get());
            } else {
                inValue.add(position);
                formatKeys.add(
                        Connectors.metadataKey(column).substring(KafkaSource.OF_FORMAT.length()));
            }
            position++;
        }
        valueColumns = inValue.stream().filter(columns::contains).toList();
        values =
                table.value()
                        .format()
                        .decoder(
                                table.value().fields(),
                                formatKeys,
                                positions(valueColumns, inValue));

        // As in Flink, the value has the last word on a column that is in both.
        keyColumns =
                table.key().stream()
                        .flatMap(key -> key.columns().stream())
                        .filter(column ->
                                columns.contains(column) && (isUpsert || !inValue.contains(column)))
                        .toList();
        keys =
                table.key()
                        .map(key ->
                                key.format()
                                        .decoder(
                                                key.fields(),
                                                List.of(),
                                                positions(keyColumns, key.columns())));
        needsKey =
                keyColumns.stream()
                        .anyMatch(column ->
                                !fields.get(column).nullable() && !inValue.contains(column));
    }

    /// @param records of one partition
    Optional<Batch> decode(List<ConsumerRecord<byte[], byte[]>> records) {
        var origins = new Origins();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                decode(record, origins);
            } catch (SqlError bad) {
                reject(record, bad);
            }
        }
        Optional<Batch> keyBatch = keys.map(MessageDecoder::take);
        Batch valueBatch = values.take();
        if (origins.records.isEmpty()) {
            return Optional.empty();
        }
        int[] keyRows = origins.keyRows.build().toArray();
        int[] valueRows = origins.valueRows.build().toArray();
        List<Vector> vectors = new ArrayList<>();
        for (int column : columns) {
            Type type = fields.get(column).type();
            Optional<Vector> ofKey = keyBatch.flatMap(batch -> find(batch, keyColumns, column));
            Optional<Vector> ofValue = find(valueBatch, valueColumns, column);
            if (facts.containsKey(column)) {
                vectors.add(facts.get(column).of(origins.records));
            } else if (ofKey.isPresent() && ofValue.isPresent()) {
                vectors.add(valueElseKey(type, ofValue.get(), valueRows, ofKey.get(), keyRows));
            } else if (ofKey.isPresent()) {
                vectors.add(Vectors.takeOrNull(type, ofKey.get(), keyRows));
            } else {
                vectors.add(
                        isUpsert
                                ? Vectors.takeOrNull(type, ofValue.orElseThrow(), valueRows)
                                : ofValue.orElseThrow());
            }
        }
        Batch rows = Batch.of(valueRows.length, vectors);
        Optional<LongVector> weights =
                isUpsert ? Optional.of(weightsOf(valueRows)) : valueBatch.weights();
        return Optional.of(weights.map(rows::withWeights).orElse(rows));
    }

    private void decode(ConsumerRecord<byte[], byte[]> record, Origins origins) {
        boolean deletes = isUpsert && record.value() == null;
        int keyRow = keys.isPresent() ? decodeKey(keys.get(), record.key()) : NO_ROW;
        if (keyRow == NO_ROW && (needsKey || deletes)) {
            if (record.key() == null) {
                throw SqlError.of(ErrorCode.NULL_NOT_ALLOWED, "the message has no key");
            }
            // Its key is bad, and the format is to ignore that.
            return;
        }
        if (deletes) {
            origins.add(record, keyRow, NO_ROW);
            return;
        }
        int first = values.rowCount();
        values.decode(bytesOf(record.value()));
        for (int row = first; row < values.rowCount(); row++) {
            origins.add(record, keyRow, row);
        }
    }

    private static int decodeKey(MessageDecoder decoder, byte @Nullable [] key) {
        int rowCount;
        try {
            rowCount = decoder.decode(bytesOf(key));
        } catch (SqlError bad) {
            throw bad.within("in its key");
        }
        if (rowCount > 1) {
            throw SqlError.of(ErrorCode.BAD_FILE, "its key has %d rows", rowCount);
        }
        return rowCount == 0 ? NO_ROW : decoder.rowCount() - 1;
    }

    private void reject(ConsumerRecord<byte[], byte[]> record, SqlError bad) {
        String position = record.topic() + "-" + record.partition() + " offset " + record.offset();
        if (rejects.isEmpty()) {
            throw bad.within("bad message at " + position)
                    .withHint(
                            bad.hint()
                                    .orElse("the option 'rejects-table' sets such messages aside"));
        }
        Bytes message =
                Objects.requireNonNullElse(
                        bytesOf(record.value() == null ? record.key() : record.value()),
                        Bytes.EMPTY);
        rejects.get().accept(new ReadRequest.Reject(position, message, bad.reason()));
    }

    /// A tombstone has only its key.
    private static Vector valueElseKey(
            Type type, Vector value, int[] valueRows, Vector key, int[] keyRows) {
        int[] rows = new int[valueRows.length];
        Arrays.setAll(
                rows,
                row -> valueRows[row] == NO_ROW ? value.size() + keyRows[row] : valueRows[row]);
        return Vectors.concat(type, List.of(value, key)).take(rows);
    }

    private static LongVector weightsOf(int[] valueRows) {
        return LongVector.of(
                Arrays.stream(valueRows).mapToLong(row -> row == NO_ROW ? -1 : 1).toArray());
    }

    private static Optional<Vector> find(Batch batch, List<Integer> layout, int column) {
        return layout.contains(column)
                ? Optional.of(batch.column(layout.indexOf(column)))
                : Optional.empty();
    }

    private static List<Integer> positions(List<Integer> wanted, List<Integer> all) {
        return wanted.stream().map(all::indexOf).toList();
    }

    private static @Nullable Bytes bytesOf(byte @Nullable [] bytes) {
        return bytes == null ? null : Bytes.of(bytes);
    }
}
