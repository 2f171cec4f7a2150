package dev.tarn.kafka.table;

import dev.tarn.connector.option.Options;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// The topics of a table.
public sealed interface Topics {
    record Named(List<String> names) implements Topics {
        @Override
        public String toString() {
            return (names.size() == 1 ? "topic " : "topics ") + String.join(", ", names);
        }
    }

    record Matching(Pattern pattern) implements Topics {
        @Override
        public String toString() {
            return "the topics that match " + pattern;
        }
    }

    /// The name of the topic, if there is sure to be just one.
    default Optional<String> only() {
        return this instanceof Named(List<String> names) && names.size() == 1
                ? Optional.of(names.getFirst())
                : Optional.empty();
    }

    static Topics of(Options options) {
        if (options.spelling("topic", "topic-pattern").equals("topic-pattern")) {
            return new Matching(
                    options.parsed("topic-pattern", "a regular expression", Pattern::compile)
                            .orElseThrow());
        }
        List<String> names = Choices.list(options, "topic");
        if (names.isEmpty()) {
            throw options.missing("topic");
        }
        if (!names.stream().allMatch(name -> name.matches("[\\w.-]{1,249}"))) {
            throw options.invalid("topic", "names of topics with ; between them");
        }
        return new Named(names);
    }
}
