package dev.tarn.connector.text.json;

import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.value.FlinkReading;
import dev.tarn.function.json.value.FlinkTimes;
import dev.tarn.function.json.value.FlinkWriting;
import dev.tarn.function.json.value.Reading;
import dev.tarn.function.json.value.Writing;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Field;
import dev.tarn.type.MapType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// The options of Flink's `json` format, most of which its change formats share.
///
/// @param name the format's, with which the name of each option starts
/// @param readsTree whether Flink would parse a message whole first, and so lose how its fractions
///   were spelled
public record FlinkJsonOptions(
        String name,
        Semantics semantics,
        boolean needsAllKeys,
        boolean ignoresErrors,
        boolean readsTree,
        FlinkWriting.Choices choices) {

    /// Takes the options of a format, without its name before them.
    public static FlinkJsonOptions of(String name, Options options, Semantics semantics) {
        boolean ignoresErrors = options.flag("ignore-parse-errors").orElse(false);
        boolean needsAllKeys = false;
        boolean readsTree = true;
        if (name.equals("json")) {
            needsAllKeys = options.flag("fail-on-missing-field").orElse(false);
            readsTree = !options.flag("decode.json-parser.enabled").orElse(true);
        }
        if (needsAllKeys && ignoresErrors) {
            throw options.invalid("fail-on-missing-field", "false where parse errors are ignored");
        }
        Map<String, FlinkTimes> standards =
                Map.of("SQL", FlinkTimes.SQL, "ISO-8601", FlinkTimes.ISO_8601);
        var choices =
                new FlinkWriting.Choices(
                        options.parsed(
                                        "timestamp-format.standard",
                                        "SQL or ISO-8601",
                                        standards::get)
                                .orElse(FlinkTimes.SQL),
                        nullKeys(name, options),
                        options.flag("encode.decimal-as-plain-number").orElse(false),
                        options.flag("encode.ignore-null-fields").orElse(false));
        return new FlinkJsonOptions(
                name, semantics, needsAllKeys, ignoresErrors, readsTree, choices);
    }

    public Reading reading(List<Field> fields) {
        var row = new StructType(fields);
        checkKeys(row);
        return new FlinkReading(semantics, row, choices.times(), needsAllKeys, readsTree);
    }

    public Writing writing(List<Field> fields) {
        checkKeys(new StructType(fields));
        return FlinkWriting.forFiles(choices);
    }

    private static Supplier<Optional<String>> nullKeys(String name, Options options) {
        String literal = options.text("map-null-key.literal").orElse("null");
        return switch (options.text("map-null-key.mode").orElse("FAIL").toUpperCase(Locale.ROOT)) {
            case "DROP" -> Optional::empty;
            case "LITERAL" -> () -> Optional.of(literal);
            case "FAIL" ->
                    () -> {
                        throw Writing.nullKeyError()
                                .withHint(
                                        "set '" + name + ".map-null-key.mode' to DROP or LITERAL");
                    };
            default -> throw options.invalid("map-null-key.mode", "FAIL, DROP or LITERAL");
        };
    }

    private static void checkKeys(Type type) {
        switch (type) {
            case ArrayType array -> checkKeys(array.element());
            case StructType struct -> struct.fields().forEach(field -> checkKeys(field.type()));
            case MapType map when map.key() instanceof TextType -> checkKeys(map.value());
            case MapType _ ->
                    throw SqlError.unsupported(
                            "a map whose keys are not strings, in Flink's json,");
            default -> {}
        }
    }
}
