package dev.tarn.kafka.table;

import dev.tarn.connector.option.Options;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Where reading starts, or where it ends.
public sealed interface Boundary {
    enum Edge implements Boundary {
        EARLIEST,
        LATEST
    }

    /// What the consumer group has committed.
    ///
    /// @param otherwise for a partition in which it has committed nothing
    record Group(Optional<Edge> otherwise) implements Boundary {}

    /// The first message at or after a time.
    record Time(long millis) implements Boundary {}

    record Specific(Map<Integer, Long> offsetOfPartition) implements Boundary {}

    /// Goes by `usualMode` for a table that names no mode.
    static Boundary start(Options options, String usualMode) {
        String mode =
                Choices.word(
                                options,
                                "scan.startup.mode",
                                "earliest-offset",
                                "latest-offset",
                                "group-offsets",
                                "timestamp",
                                "specific-offsets")
                        .orElse(usualMode);
        Optional<Edge> reset =
                Choices.word(options, "properties.auto.offset.reset", "earliest", "latest", "none")
                        .filter(word -> !word.equals("none"))
                        .map(word -> word.equals("earliest") ? Edge.EARLIEST : Edge.LATEST);
        return of(options, "scan.startup.", mode, reset).orElseThrow();
    }

    static Optional<Boundary> end(Options options) {
        String mode =
                Choices.word(
                                options,
                                "scan.bounded.mode",
                                "unbounded",
                                "latest-offset",
                                "group-offsets",
                                "timestamp",
                                "specific-offsets")
                        .orElse("unbounded");
        return of(options, "scan.bounded.", mode, Optional.empty());
    }

    private static Optional<Boundary> of(
            Options options, String prefix, String mode, Optional<Edge> reset) {
        String timeName = prefix + "timestamp-millis";
        String offsetsName = prefix + "specific-offsets";
        Optional<Long> millis = options.integer(timeName, 0, Long.MAX_VALUE);
        Optional<Specific> offsets =
                options.parsed(
                        offsetsName,
                        "like partition:0,offset:42;partition:1,offset:300",
                        Boundary::specific);
        return switch (mode) {
            case "earliest-offset" -> Optional.of(Edge.EARLIEST);
            case "latest-offset" -> Optional.of(Edge.LATEST);
            case "group-offsets" -> Optional.of(new Group(reset));
            case "timestamp" ->
                    Optional.of(new Time(millis.orElseThrow(() -> options.missing(timeName))));
            case "specific-offsets" ->
                    Optional.of(offsets.orElseThrow(() -> options.missing(offsetsName)));
            default -> Optional.empty();
        };
    }

    private static @Nullable Specific specific(String text) {
        Pattern form = Pattern.compile("partition:(\\d+),offset:(\\d+)");
        Map<Integer, Long> offsets = new HashMap<>();
        for (String item : text.replaceAll("\\s|;\\s*$", "").split(";", -1)) {
            Matcher parts = form.matcher(item);
            if (!parts.matches()
                    || offsets.put(Integer.valueOf(parts.group(1)), Long.valueOf(parts.group(2)))
                            != null) {
                return null;
            }
        }
        return new Specific(offsets);
    }
}
