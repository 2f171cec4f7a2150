package dev.tarn.connector.builtin;

import dev.tarn.connector.option.Options;
import dev.tarn.error.SqlError;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// The `filesystem` connector as Flink spelled it before version 1.11, with `connector.type`,
/// `connector.path` and `format.type`. Its one format is a CSV that knows no quotes by default.
final class LegacyOptions {
    private static final String TYPE = "connector.type";

    private LegacyOptions() {}

    /// The same options under today's names.
    static Map<String, String> modernized(Map<String, String> properties) {
        var old = new Options("the legacy filesystem connector", properties);
        Optional<String> type = old.text(TYPE);
        if (type.isEmpty()) {
            return properties;
        }
        if (!type.get().equalsIgnoreCase("filesystem")) {
            throw SqlError.unsupported("the option \"" + TYPE + "\" for " + type.get())
                    .withHint("name it with the option \"connector\"");
        }
        if (!old.text("format.type")
                .orElseThrow(() -> old.missing("format.type"))
                .equalsIgnoreCase("csv")) {
            throw old.invalid("format.type", "csv");
        }
        Map<String, String> modern =
                new HashMap<>(Map.of("connector", "filesystem", "format", "csv"));
        modern.put(
                "path",
                old.text("connector.path").orElseThrow(() -> old.missing("connector.path")));
        modern.put("csv.disable-quote-character", "true");
        // Fields past the table's are not looked at.
        modern.put("csv.ignore-trailing-unmappable", "true");
        old.text("format.field-delimiter")
                .ifPresent(text -> modern.put("csv.field-delimiter", text));
        old.ignore(
                "connector.property-version",
                "format.property-version",
                "format.derive-schema",
                "update-mode");
        old.refuseOthers();
        return modern;
    }
}
