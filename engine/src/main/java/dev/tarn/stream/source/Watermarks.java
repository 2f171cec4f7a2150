package dev.tarn.stream.source;

import dev.tarn.connector.Bookmarks;
import dev.tarn.stream.flow.Time;
import dev.tarn.vector.LongVector;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// The watermark of one source, which is the least of those of its splits that are not idle. As in
/// Flink, it moves straight after a row that advances it by more than the interval, and otherwise
/// when that much time has passed.
final class Watermarks {
    private final Duration interval;
    private final Optional<Duration> idleTimeout;
    private final Map<Integer, Split> splits = new TreeMap<>();
    private long current = Time.START;
    private OptionalLong lastTickNanos = OptionalLong.empty();

    private static final class Split {
        long greatest = Time.START;
        long activeNanos = System.nanoTime();
    }

    Watermarks(Duration interval, Optional<Duration> idleTimeout) {
        this.interval = interval;
        this.idleTimeout = idleTimeout;
    }

    long current() {
        return current;
    }

    /// Takes what each row of a split proposes, and gives the watermark that each met.
    long[] pass(int number, LongVector proposals, Set<Integer> live) {
        lastTickNanos = OptionalLong.of(lastTickNanos.orElseGet(System::nanoTime));
        Split own = split(number);
        own.activeNanos = System.nanoTime();
        long others =
                active(live)
                        .filter(split -> split != own)
                        .mapToLong(split -> split.greatest)
                        .min()
                        .orElse(Time.END);
        long step = TimeUnit.MICROSECONDS.convert(interval);
        long[] met = new long[proposals.size()];
        for (int row = 0; row < met.length; row++) {
            met[row] = current;
            if (!proposals.isNull(row) && proposals.values()[row] > own.greatest) {
                own.greatest = proposals.values()[row];
                long least = Math.min(own.greatest, others);
                if (least > current + step) {
                    current = least;
                }
            }
        }
        return met;
    }

    void tick(Set<Integer> live) {
        long now = System.nanoTime();
        if (now - lastTickNanos.orElse(now) >= interval.toNanos()) {
            lastTickNanos = OptionalLong.of(now);
            current =
                    Math.max(
                            current,
                            active(live)
                                    .mapToLong(split -> split.greatest)
                                    .min()
                                    .orElse(Time.START));
        }
    }

    boolean isIdle(Set<Integer> live) {
        return idleTimeout.isPresent() && active(live).findAny().isEmpty();
    }

    void save(Bookmarks bookmarks) {
        bookmarks.putLong("all", current);
        splits.forEach((number, split) -> bookmarks.putLong(number.toString(), split.greatest));
    }

    void restore(Bookmarks bookmarks) {
        for (String name : bookmarks.names()) {
            long saved = bookmarks.getLong(name).orElseThrow();
            if (name.equals("all")) {
                current = saved;
                lastTickNanos = OptionalLong.of(System.nanoTime());
            } else {
                split(Integer.parseInt(name)).greatest = saved;
            }
        }
    }

    private Stream<Split> active(Set<Integer> live) {
        long now = System.nanoTime();
        return live.stream()
                .map(this::split)
                .filter(split ->
                        idleTimeout
                                .map(timeout -> now - split.activeNanos < timeout.toNanos())
                                .orElse(true));
    }

    private Split split(int number) {
        return splits.computeIfAbsent(number, _ -> new Split());
    }
}
