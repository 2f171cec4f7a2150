package dev.tarn.connector.message;

import dev.tarn.connector.option.Options;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.MapType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimeType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// `{"before": ROW, "after": ROW, "op": "u"}`, perhaps as the `payload` beside a `schema`.
final class Debezium implements Envelope {
    private static final String FORMAT = "debezium-json";
    private static final List<String> WRITTEN_KEYS = List.of("before", "after", "op");

    private final boolean hasSchema;

    Debezium(Options options) {
        hasSchema = options.flag("schema-include").orElse(false);
    }

    @Override
    public Set<String> keys() {
        return Set.of("before", "after", "op", "payload", "ddl");
    }

    @Override
    public List<EnvelopeFact> facts(ZoneId zone) {
        return List.of(
                EnvelopeFact.text("schema", "schema"),
                EnvelopeFact.time(
                        "ingestion-timestamp", TimeUnit.MILLISECONDS, zone, inPayload("ts_ms")),
                EnvelopeFact.time(
                        "source.timestamp",
                        TimeUnit.MILLISECONDS,
                        zone,
                        inPayload("source", "ts_ms")),
                EnvelopeFact.text("source.database", inPayload("source", "db")),
                EnvelopeFact.text("source.schema", inPayload("source", "schema")),
                EnvelopeFact.text("source.table", inPayload("source", "table")),
                EnvelopeFact.of(
                        "source.properties",
                        new MapType(TextType.VARCHAR, TextType.VARCHAR, true),
                        inPayload("source")));
    }

    @Override
    public void read(Json.Members message, Changes out) {
        Json payload = payloadOf(message);
        if (payload == Json.Literal.NULL) {
            // A tombstone that was given a schema.
            return;
        }
        if (JsonDocuments.member(payload, "ddl") != Json.Literal.NULL) {
            throw Envelope.unreadable("a change of schema", "read the table's own topic", FORMAT);
        }
        String operation = Envelope.kindOf(payload, "op", "Debezium");
        switch (operation) {
            case "c", "r" -> out.add(message, after(payload), 1);
            case "u" -> {
                out.add(message, before(payload, "an update"), -1);
                out.add(message, after(payload), 1);
            }
            case "d" -> out.add(message, before(payload, "a deletion"), -1);
            case "t" -> throw Envelope.truncation("set skipped.operations to t in Debezium");
            default ->
                    throw Envelope.unreadable(
                            "of the op " + Printer.excerpt(new Json.Text(operation)),
                            "send only the ops c, r, u and d",
                            FORMAT);
        }
    }

    @Override
    public Json.Members wrap(Json row, boolean isRetracted) {
        return new Json.Members(
                WRITTEN_KEYS,
                isRetracted
                        ? List.of(row, Json.Literal.NULL, new Json.Text("d"))
                        : List.of(Json.Literal.NULL, row, new Json.Text("c")));
    }

    @Override
    public void checkWriting() {
        if (hasSchema) {
            throw SqlError.unsupported("writing with 'debezium-json.schema-include'");
        }
    }

    @Override
    public Optional<String> hintFor(Type type) {
        return Optional.ofNullable(
                switch (type) {
                    case DecimalType _ ->
                            "set Debezium's decimal.handling.mode to string, since by default it"
                                    + " sends Base64";
                    case TimestampType timestamp when timestamp.zone().isPresent() ->
                            "for Debezium's zoned times, set"
                                    + " 'debezium-json.timestamp-format.standard' to 'ISO-8601'";
                    case TimestampType _, TimeType _ ->
                            "Debezium sends such a time as a number: read it as BIGINT, and convert"
                                    + " it in a computed column";
                    case SimpleType.DATE ->
                            "Debezium sends a date as days since 1970: read it as INT, and convert"
                                    + " it in a computed column";
                    default -> null;
                });
    }

    private Json payloadOf(Json.Members message) {
        Json payload = message.last("payload");
        boolean isWrapped = payload != null && message.last("op") == null;
        if (isWrapped != hasSchema) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "the message has %s \"payload\" round its change",
                            isWrapped ? "a" : "no")
                    .withHint("set 'debezium-json.schema-include' to '" + isWrapped + "'");
        }
        return hasSchema && payload != null ? payload : message;
    }

    private String[] inPayload(String... path) {
        return hasSchema
                ? Stream.concat(Stream.of("payload"), Stream.of(path)).toArray(String[]::new)
                : path;
    }

    private static Json.Members after(Json payload) {
        return JsonDocuments.object(JsonDocuments.member(payload, "after"), "\"after\"");
    }

    private static Json.Members before(Json payload, String change) {
        Json row = JsonDocuments.member(payload, "before");
        if (row == Json.Literal.NULL) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "%s has no \"before\", so its old row cannot be taken back",
                            change)
                    .withHint("in PostgreSQL, run ALTER TABLE ... REPLICA IDENTITY FULL");
        }
        return JsonDocuments.object(row, "\"before\"");
    }
}
