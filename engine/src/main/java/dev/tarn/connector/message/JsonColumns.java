package dev.tarn.connector.message;

import dev.tarn.connector.text.json.FlinkJsonOptions;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.value.Mismatch;
import dev.tarn.function.json.value.Reading;
import dev.tarn.function.json.value.ValueReader;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Appends the values of JSON objects to those columns of a table that are wanted.
final class JsonColumns {
    private final List<Field> fields;
    private final FlinkJsonOptions options;
    private final PendingRows rows;
    private final Function<Type, Optional<String>> hints;
    private final int[] wanted;

    /// These two count among the wanted columns.
    private final Map<String, Integer> indexOfKey = new HashMap<>();

    private final List<ValueReader> readers = new ArrayList<>();

    /// @param hints gives the likely cure for a value that does not fit a type
    JsonColumns(
            List<Field> fields,
            FlinkJsonOptions options,
            PendingRows rows,
            Function<Type, Optional<String>> hints) {
        this.fields = fields;
        this.options = options;
        this.rows = rows;
        this.hints = hints;
        wanted = rows.wanted(0, fields.size());
        Reading reading = options.reading(fields);
        for (int position : wanted) {
            Field field = fields.get(position);
            indexOfKey.put(field.name(), readers.size());
            readers.add(reading.reader(field.type(), field.nullable()));
        }
    }

    boolean wants(String key) {
        return indexOfKey.containsKey(key);
    }

    /// The value for each wanted column, or null where the object lacks its key.
    @Nullable Json[] of(Json.Members object) {
        @Nullable Json[] values = new Json[wanted.length];
        overlay(object, values);
        return values;
    }

    /// Replaces those of `values` that the object has a key for.
    void overlay(Json.Members object, @Nullable Json[] values) {
        for (int member = 0; member < object.keys().size(); member++) {
            Integer index = indexOfKey.get(object.keys().get(member));
            if (index != null) {
                values[index] = object.values().get(member);
            }
        }
    }

    void append(@Nullable Json[] values) {
        for (int index = 0; index < wanted.length; index++) {
            Field field = fields.get(wanted[index]);
            Json value = values[index];
            if (value == null && options.needsAllKeys()) {
                throw errorOf(Mismatch.of("it is missing"), field);
            }
            Mismatch mismatch =
                    readers.get(index)
                            .append(
                                    value == null ? Json.Literal.NULL : value,
                                    rows.column(wanted[index]));
            if (mismatch == null) {
                continue;
            }
            // An ignored error makes a value NULL, which the column must then allow.
            if (!options.ignoresErrors() || (!field.nullable() && mismatch.path().isEmpty())) {
                boolean isNull = value == null || value == Json.Literal.NULL;
                throw errorOf(mismatch, field)
                        .withHint(isNull ? Optional.empty() : hints.apply(field.type()));
            }
        }
    }

    private static SqlError errorOf(Mismatch mismatch, Field field) {
        return SqlError.of(ErrorCode.BAD_FILE, "%s", mismatch.under(field.name()).describe());
    }
}
