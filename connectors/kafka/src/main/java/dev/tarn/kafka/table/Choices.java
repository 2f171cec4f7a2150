package dev.tarn.kafka.table;

import dev.tarn.connector.option.Options;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Two of Flink's kinds of option.
final class Choices {
    private Choices() {}

    /// One of some words, in lower case.
    static Optional<String> word(Options options, String name, String... words) {
        return options.parsed(
                name,
                "one of " + String.join(", ", words),
                given -> Stream.of(words).filter(given::equalsIgnoreCase).findAny().orElse(null));
    }

    /// Items with semicolons between them.
    static List<String> list(Options options, String name) {
        return options.text(name).stream()
                .flatMap(text -> Stream.of(text.split(";")))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .distinct()
                .toList();
    }
}
