package dev.tarn.dialect;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Lengths of time as Flink's options write them, such as `5 s` or `200ms`. A bare number is
/// milliseconds.
public final class Durations {
    public static final String EXAMPLE = "a length of time, such as '5 s'";

    private static final Pattern LENGTH = Pattern.compile("(\\d{1,12})\\s*(\\p{L}*)");

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher length = LENGTH.matcher(text.strip().toLowerCase(Locale.ROOT));
        return length.matches()
                ? unitNamed(length.group(2))
                        .map(unit -> Duration.of(Long.parseLong(length.group(1)), unit))
                : Optional.empty();
    }

    private static Optional<ChronoUnit> unitNamed(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "d", "day", "days" -> ChronoUnit.DAYS;
                    case "h", "hour", "hours" -> ChronoUnit.HOURS;
                    case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
                    case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
                    case "", "ms", "milli", "millis", "millisecond", "milliseconds" ->
                            ChronoUnit.MILLIS;
                    case "µs", "us", "micro", "micros", "microsecond", "microseconds" ->
                            ChronoUnit.MICROS;
                    case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> ChronoUnit.NANOS;
                    default -> null;
                });
    }
}
