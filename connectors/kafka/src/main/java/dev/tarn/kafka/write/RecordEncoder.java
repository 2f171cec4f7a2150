package dev.tarn.kafka.write;

import dev.tarn.catalog.TableColumn;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.connector.message.MessageEncoder;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.table.KafkaTable;
import dev.tarn.kafka.table.MessagePart;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.MapType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.LongVector;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

/// Makes a message of each row, whose columns are the stored ones and then the written METADATA.
final class RecordEncoder {
    private final Optional<Part> key;
    private final Part value;
    private final boolean isUpsert;
    private final ZoneId zone;
    private Optional<Time> timestamp = Optional.empty();
    private OptionalInt headers = OptionalInt.empty();

    private record Part(MessageEncoder encoder, List<Integer> columns) {
        static Part of(MessagePart part) {
            return new Part(part.format().encoder(part.fields()), part.columns());
        }

        BytesVector encode(Batch changes) {
            return encoder.encode(
                    changes.withColumns(columns.stream().map(changes::column).toList()));
        }
    }

    private record Time(int column, boolean isInstant) {}

    RecordEncoder(KafkaTable table) {
        key = table.key().map(Part::of);
        value = Part.of(table.value());
        isUpsert = table.mode() == ChangeMode.UPSERT;
        zone = table.declared().definition().semantics().timeZone();
        int position = table.declared().storedFields().size();
        for (TableColumn column : Connectors.writtenMetadata(table.declared())) {
            addMetadata(column, position++);
        }
    }

    List<Message> encode(Batch changes) {
        BytesVector keys = key.map(part -> part.encode(changes)).orElse(null);
        BytesVector values = value.encode(changes);
        LongVector weights = isUpsert ? changes.weights().orElse(null) : null;
        List<Message> messages = new ArrayList<>(changes.rowCount());
        for (int row = 0; row < changes.rowCount(); row++) {
            boolean deletes = weights != null && weights.values()[row] < 0;
            messages.add(
                    new Message(
                            Optional.ofNullable(keys == null ? null : keys.get(row)),
                            Optional.ofNullable(deletes ? null : values.get(row)),
                            timestampOf(changes, row),
                            headersOf(changes, row)));
        }
        return messages;
    }

    private void addMetadata(TableColumn column, int position) {
        String name = Connectors.metadataKey(column);
        switch (column.field().type()) {
            case TimestampType time
                    when name.equals("timestamp")
                            && !time.countsNanoseconds()
                            && timestamp.isEmpty() ->
                    timestamp = Optional.of(new Time(position, time.zone().isPresent()));
            case MapType map
                    when name.equals("headers")
                            && map.key() instanceof TextType
                            && (map.value() instanceof TextType
                                    || map.value() instanceof BinaryType)
                            && headers.isEmpty() ->
                    headers = OptionalInt.of(position);
            default ->
                    throw SqlError.unsupported(
                                    "writing the METADATA column \"" + column.name() + "\"")
                            .withHint(
                                    "declare it VIRTUAL: only 'timestamp' as a TIMESTAMP and"
                                            + " 'headers' as a MAP of text or bytes are written");
        }
    }

    private OptionalLong timestampOf(Batch changes, int row) {
        if (timestamp.isEmpty()
                || !(changes.column(timestamp.get().column()).get(row) instanceof Long micros)) {
            return OptionalLong.empty();
        }
        Instant moment = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
        if (!timestamp.get().isInstant()) {
            moment = moment.atZone(ZoneOffset.UTC).withZoneSameLocal(zone).toInstant();
        }
        if (moment.isBefore(Instant.EPOCH)) {
            throw SqlError.of(
                    ErrorCode.OUT_OF_RANGE,
                    "Kafka takes no timestamp before 1970, such as %s",
                    moment);
        }
        return OptionalLong.of(moment.toEpochMilli());
    }

    private List<Header> headersOf(Batch changes, int row) {
        if (headers.isEmpty()
                || !(changes.column(headers.getAsInt()).get(row) instanceof List<?> entries)) {
            return List.of();
        }
        List<Header> all = new ArrayList<>();
        for (Object entry : entries) {
            List<?> pair = (List<?>) entry;
            all.add(
                    new RecordHeader(
                            String.valueOf(pair.get(0)),
                            pair.get(1) instanceof Bytes bytes ? bytes.toArray() : null));
        }
        return all;
    }
}
