package dev.tarn.connector.message;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.ArrayType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/// `{"data": ROW, "old": CHANGED, "type": "update"}`.
final class Maxwell implements Envelope {
    private static final String FORMAT = "maxwell-json";
    private static final List<String> WRITTEN_KEYS = List.of("data", "type");

    @Override
    public Set<String> keys() {
        return Set.of("data", "old", "type");
    }

    @Override
    public List<EnvelopeFact> facts(ZoneId zone) {
        return List.of(
                EnvelopeFact.text("database", "database"),
                EnvelopeFact.text("table", "table"),
                EnvelopeFact.of(
                        "primary-key-columns",
                        ArrayType.of(TextType.VARCHAR),
                        "primary_key_columns"),
                EnvelopeFact.time("ingestion-timestamp", TimeUnit.SECONDS, zone, "ts"));
    }

    @Override
    public void read(Json.Members message, Changes out) {
        String type = Envelope.kindOf(message, "type", "Maxwell");
        switch (type) {
            case "insert" -> out.add(message, data(message), 1);
            case "delete" -> out.add(message, data(message), -1);
            case "update" ->
                    out.update(
                            message,
                            data(message),
                            JsonDocuments.object(JsonDocuments.member(message, "old"), "\"old\""));
            case "bootstrap-start", "bootstrap-insert", "bootstrap-complete" ->
                    // Skipping these would lose the rows that the table began with.
                    throw SqlError.of(
                                    ErrorCode.BAD_FILE,
                                    "the message is of the type \"%s\", which %s does not read",
                                    type,
                                    FORMAT)
                            .withHint(
                                    "read a bootstrap with the json format, as the columns `type`"
                                            + " STRING and `data` ROW<...>");
            default ->
                    throw Envelope.unreadable(
                            "of the type " + Printer.excerpt(new Json.Text(type)),
                            "turn off Maxwell's output_ddl, or give it a ddl_kafka_topic",
                            FORMAT);
        }
    }

    @Override
    public Json.Members wrap(Json row, boolean isRetracted) {
        return new Json.Members(
                WRITTEN_KEYS, List.of(row, new Json.Text(isRetracted ? "delete" : "insert")));
    }

    @Override
    public Optional<String> hintFor(Type type) {
        return Envelope.hintForLocalTimes(type);
    }

    private static Json.Members data(Json message) {
        return JsonDocuments.object(JsonDocuments.member(message, "data"), "\"data\"");
    }
}
