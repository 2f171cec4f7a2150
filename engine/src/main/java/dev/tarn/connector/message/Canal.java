package dev.tarn.connector.message;

import dev.tarn.connector.option.Options;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.ArrayType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.MapType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/// `{"data": [ROW, ...], "old": [CHANGED, ...], "type": "UPDATE"}`, with all of a statement's rows.
final class Canal implements Envelope {
    private static final String FORMAT = "canal-json";
    private static final List<String> WRITTEN_KEYS = List.of("data", "type");

    private final Optional<Pattern> databases;
    private final Optional<Pattern> tables;

    Canal(Options options) {
        databases = options.parsed("database.include", "a regular expression", Pattern::compile);
        tables = options.parsed("table.include", "a regular expression", Pattern::compile);
    }

    @Override
    public Set<String> keys() {
        return Set.of("data", "old", "type", "database", "table");
    }

    @Override
    public List<EnvelopeFact> facts(ZoneId zone) {
        return List.of(
                EnvelopeFact.text("database", "database"),
                EnvelopeFact.text("table", "table"),
                EnvelopeFact.of(
                        "sql-type",
                        new MapType(TextType.VARCHAR, IntegerType.INT, true),
                        "sqlType"),
                EnvelopeFact.of("pk-names", ArrayType.of(TextType.VARCHAR), "pkNames"),
                EnvelopeFact.time("ingestion-timestamp", TimeUnit.MILLISECONDS, zone, "ts"),
                EnvelopeFact.time("event-timestamp", TimeUnit.MILLISECONDS, zone, "es"));
    }

    @Override
    public void read(Json.Members message, Changes out) {
        if (!includes(databases, message, "database") || !includes(tables, message, "table")) {
            return;
        }
        String type = Envelope.kindOf(message, "type", "Canal");
        switch (type) {
            case "INSERT", "DELETE" -> {
                for (Json row : rows(message, "data")) {
                    out.add(
                            message,
                            JsonDocuments.object(row, "a row"),
                            type.equals("INSERT") ? 1 : -1);
                }
            }
            case "UPDATE" -> update(message, out);
            case "TRUNCATE" ->
                    throw Envelope.truncation(
                            "set canal.instance.filter.query.ddl to true in Canal");
            // A new table has no rows.
            case "CREATE" -> {}
            default ->
                    throw Envelope.unreadable(
                            "of the type " + Printer.excerpt(new Json.Text(type)),
                            "set canal.instance.filter.query.%s to true in Canal"
                                    .formatted(type.equals("QUERY") ? "dml" : "ddl"),
                            FORMAT);
        }
    }

    @Override
    public Json.Members wrap(Json row, boolean isRetracted) {
        return new Json.Members(
                WRITTEN_KEYS,
                List.of(
                        new Json.Elements(List.of(row)),
                        new Json.Text(isRetracted ? "DELETE" : "INSERT")));
    }

    @Override
    public Optional<String> hintFor(Type type) {
        return Envelope.hintForLocalTimes(type);
    }

    private static void update(Json message, Changes out) {
        List<Json> rows = rows(message, "data");
        List<Json> old = rows(message, "old");
        if (old.size() < rows.size()) {
            throw SqlError.of(
                    ErrorCode.BAD_FILE,
                    "an update has %d rows in \"data\" but %d in \"old\"",
                    rows.size(),
                    old.size());
        }
        for (int index = 0; index < rows.size(); index++) {
            out.update(
                    message,
                    JsonDocuments.object(rows.get(index), "a row"),
                    JsonDocuments.object(old.get(index), "an old row"));
        }
    }

    private static List<Json> rows(Json message, String key) {
        Json rows = JsonDocuments.member(message, key);
        if (rows instanceof Json.Elements) {
            return rows.values();
        }
        throw SqlError.of(
                ErrorCode.BAD_FILE,
                "\"%s\" must be an array of rows, not %s",
                key,
                Printer.excerpt(rows));
    }

    private static boolean includes(Optional<Pattern> names, Json.Members message, String key) {
        if (names.isEmpty()) {
            return true;
        }
        Json name = message.last(key);
        if (name == null) {
            throw SqlError.of(ErrorCode.BAD_FILE, "the message has no \"%s\"", key)
                    .withHint("leave out the option canal-json." + key + ".include");
        }
        return names.get().matcher(Printer.AS_WRITTEN.unquoted(name)).matches();
    }
}
