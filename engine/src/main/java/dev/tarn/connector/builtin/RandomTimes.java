package dev.tarn.connector.builtin;

import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Durations;
import dev.tarn.type.Int128;
import dev.tarn.type.TimeType;
import dev.tarn.type.TimestampType;
import dev.tarn.vector.LongVectorBuilder;
import dev.tarn.vector.WideVectorBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// Generators of dates and times, which in Flink follow the clock.
record RandomTimes(InstantSource clock, ZoneId sessionZone) {
    private static final Duration LONGEST_PAST = Duration.ofDays(365_000);
    private static final int NANOSECOND_DIGITS = 9;

    Generator dates() {
        return (_, _, out) ->
                ((LongVectorBuilder) out)
                        .append(LocalDate.ofInstant(clock.instant(), sessionZone).toEpochDay());
    }

    Generator times(TimeType type) {
        long tick = Math.powExact(10L, NANOSECOND_DIGITS - type.precision());
        return (_, _, out) -> {
            long nanoseconds = LocalTime.ofInstant(clock.instant(), sessionZone).toNanoOfDay();
            ((LongVectorBuilder) out).append(nanoseconds - nanoseconds % tick);
        };
    }

    Generator timestamps(TimestampType type, Options options, String prefix) {
        long pastMillis =
                options.parsed(
                                prefix + "max-past",
                                "a duration such as 5 s or 2 h, of at most 365000 days",
                                RandomTimes::millisecondsOf)
                        .orElse(0L);
        long tickMillis = Math.powExact(10L, Math.max(0, 3 - type.precision()));
        return (_, random, out) -> {
            long millis = clock.millis() - random.nextLong(pastMillis + 1);
            if (type.zone().isEmpty()) {
                millis +=
                        1000L
                                * sessionZone
                                        .getRules()
                                        .getOffset(Instant.ofEpochMilli(millis))
                                        .getTotalSeconds();
            }
            long micros = (millis - Math.floorMod(millis, tickMillis)) * 1000;
            if (out instanceof WideVectorBuilder wide) {
                wide.append(new Int128(Math.multiplyHigh(micros, 1000), micros * 1000));
            } else {
                ((LongVectorBuilder) out).append(micros);
            }
        };
    }

    private static @Nullable Long millisecondsOf(String text) {
        return Durations.parse(text)
                .filter(length -> length.compareTo(LONGEST_PAST) <= 0)
                .map(Duration::toMillis)
                .orElse(null);
    }
}
