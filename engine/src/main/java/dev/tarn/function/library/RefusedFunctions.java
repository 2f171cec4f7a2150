package dev.tarn.function.library;

import dev.tarn.error.SqlError;
import java.util.Optional;

/// Functions of the original engines that Tarn lacks on purpose, and so does not take for a slip of
/// the pen.
final class RefusedFunctions {
    private RefusedFunctions() {}

    static Optional<SqlError> refusalOf(String name) {
        if (name.matches("(to(u?int(128|256)|decimal256))(ornull|orzero|ordefault)?")) {
            return Optional.of(SqlError.unsupported("a number of more than 38 digits"));
        }
        return switch (name) {
            case "tointervalnanosecond", "addnanoseconds", "subtractnanoseconds" ->
                    Optional.of(SqlError.unsupported("the unit NANOSECOND"));
            case "reflect", "reflect2", "java_method" ->
                    Optional.of(
                            SqlError.unsupported("calling a Java method with " + name)
                                    .withHint("make it a function with CREATE FUNCTION"));
            case "object_of", "object_update" ->
                    Optional.of(SqlError.unsupported("a structured type").withHint("use a ROW"));
            case "source_watermark", "tumble_proctime", "hop_proctime", "session_proctime" ->
                    Optional.of(SqlError.unsupported("the streaming function " + name));
            case "in_file",
                    "current_groups",
                    "surrogate_key",
                    "create_union",
                    "extract_union",
                    "datetime_legacy_hybrid_calendar" ->
                    Optional.of(SqlError.unsupported("the function " + name));
            default -> Optional.empty();
        };
    }
}
