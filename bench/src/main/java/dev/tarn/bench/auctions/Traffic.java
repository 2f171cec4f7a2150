package dev.tarn.bench.auctions;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// A run of events, which is the same wherever it is generated.
public record Traffic(long eventCount, long eventsPerSecond, long seed) {
    public Traffic {
        if (eventCount < 1 || eventsPerSecond < 1) {
            throw new IllegalArgumentException("the events and their rate must be at least 1");
        }
    }

    /// What the options of a `nexmark` table ask for.
    public static Traffic of(Map<String, String> options) {
        return new Traffic(
                number(options, "events.num"),
                number(options, "first-event.rate"),
                number(options, "seed"));
    }

    /// How long a `nexmark` table stays open after its last event.
    public static Duration lingerOf(Map<String, String> options) {
        return Duration.ofSeconds(number(options, "linger-seconds"));
    }

    public Stream<Event> events() {
        return LongStream.range(0, eventCount).mapToObj(new Generator(this)::next);
    }

    private static long number(Map<String, String> options, String name) {
        return Long.parseLong(Objects.requireNonNull(options.get(name), name));
    }
}
