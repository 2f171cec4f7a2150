package dev.tarn.connector.message;

import dev.tarn.function.cast.content.Moments;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.function.json.value.Mismatch;
import dev.tarn.function.json.value.Reading;
import dev.tarn.function.json.value.ValueReader;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.LongVectorBuilder;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/// What a METADATA column can tell of a change.
///
/// @param path the keys that lead to it in a message
/// @param unit what its number counts since 1970, if it is a time
record EnvelopeFact(String key, Type type, List<String> path, Optional<TimeUnit> unit) {
    private static final int MILLISECOND_PRECISION = 3;

    static EnvelopeFact of(String key, Type type, String... path) {
        return new EnvelopeFact(key, type, List.of(path), Optional.empty());
    }

    static EnvelopeFact text(String key, String... path) {
        return of(key, TextType.VARCHAR, path);
    }

    static EnvelopeFact time(String key, TimeUnit unit, ZoneId zone, String... path) {
        var type = new TimestampType(MILLISECOND_PRECISION, Optional.of(zone));
        return new EnvelopeFact(key, type, List.of(path), Optional.of(unit));
    }

    /// Reads the fact out of a whole message.
    ValueReader reader(Reading reading) {
        ValueReader reader = unit.map(this::timeReader).orElseGet(() -> reading.reader(type, true));
        return (message, out) -> {
            Json value = message;
            for (String step : path) {
                value = JsonDocuments.member(value, step);
            }
            Mismatch mismatch = reader.append(value, out);
            return mismatch == null ? null : mismatch.under(String.join(".", path));
        };
    }

    private ValueReader timeReader(TimeUnit counted) {
        long limit = counted.convert(Moments.LAST_DAY + 1, TimeUnit.DAYS);
        return (value, out) -> {
            if (value instanceof Json.Whole(long count) && count >= 0 && count < limit) {
                ((LongVectorBuilder) out).append(counted.toMicros(count));
                return null;
            }
            out.appendNull();
            return value == Json.Literal.NULL
                    ? null
                    : Mismatch.of(
                            "%s is no time in %s since 1970"
                                    .formatted(
                                            Printer.excerpt(value),
                                            counted.name().toLowerCase(Locale.ROOT)));
        };
    }
}
