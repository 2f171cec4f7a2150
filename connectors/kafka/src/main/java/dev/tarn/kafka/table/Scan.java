package dev.tarn.kafka.table;

import dev.tarn.connector.option.Options;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The options that start with `scan.`.
///
/// @param discovery how often to look for new partitions, if at all
public record Scan(Boundary start, Optional<Boundary> end, Optional<Duration> discovery) {
    private static final Duration USUAL_DISCOVERY = Duration.ofSeconds(10);

    static Scan of(Options options, boolean isUpsert) {
        Optional<Boundary> end = Boundary.end(options);
        Duration discovery =
                options.duration("scan.topic-partition-discovery.interval").orElse(USUAL_DISCOVERY);
        return new Scan(
                Boundary.start(options, isUpsert ? "earliest-offset" : "group-offsets"),
                end,
                Optional.of(discovery).filter(interval -> interval.isPositive() && end.isEmpty()));
    }

    public List<Boundary> boundaries() {
        return Stream.concat(Stream.of(start), end.stream()).toList();
    }
}
