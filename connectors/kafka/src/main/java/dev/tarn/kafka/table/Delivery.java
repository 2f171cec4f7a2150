package dev.tarn.kafka.table;

import dev.tarn.connector.option.Options;
import dev.tarn.error.SqlError;
import java.util.Locale;
import java.util.Optional;

/// The options that start with `sink.`.
///
/// @param prefix of the names of its transactions and its consumer group
/// @param partition the one that takes every message, if the producer is not to choose
public record Delivery(boolean isExactlyOnce, String prefix, Optional<Integer> partition) {
    static Delivery of(Options options) {
        // Each epoch writes only a key's last change anyway, and has a transaction of its own.
        options.ignore(
                "sink.buffer-flush.max-rows",
                "sink.buffer-flush.interval",
                "sink.transaction-naming-strategy");
        boolean isExactlyOnce =
                Choices.word(
                                options,
                                options.spelling("sink.delivery-guarantee", "sink.semantic"),
                                "exactly-once",
                                "at-least-once",
                                "none")
                        .map("exactly-once"::equals)
                        .orElse(true);
        String partitioner = options.text("sink.partitioner").orElse("default");
        Optional<Integer> partition =
                switch (partitioner.toLowerCase(Locale.ROOT)) {
                    case "default", "round-robin" -> Optional.empty();
                    // Each of Flink's writers keeps to one partition, and a job here has one
                    // writer.
                    case "fixed" -> Optional.of(0);
                    default ->
                            throw SqlError.unsupported("the partitioner '" + partitioner + "'")
                                    .withHint("use default, fixed or round-robin");
                };
        return new Delivery(
                isExactlyOnce,
                options.text("sink.transactional-id-prefix").map(prefix -> prefix + "-").orElse(""),
                partition);
    }
}
