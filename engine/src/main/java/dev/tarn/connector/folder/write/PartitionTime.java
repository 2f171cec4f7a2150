package dev.tarn.connector.folder.write;

import dev.tarn.connector.file.PartitionPaths;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Flink's `partition.time-extractor`: the time at which a partition starts, from its values.
///
/// @param pattern such as `$dt $hour:00:00`. Without one, the first value is the time.
record PartitionTime(Optional<String> pattern, DateTimeFormatter format, ZoneId zone) {
    private static final String PATTERN = "partition.time-extractor.timestamp-pattern";
    private static final String FORMAT = "partition.time-extractor.timestamp-formatter";
    private static final DateTimeFormatter DEFAULT_FORMAT =
            new DateTimeFormatterBuilder()
                    .appendPattern("u-M-d[ H:m:s")
                    .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                    .toFormatter(Locale.ROOT);

    static PartitionTime of(Options options) {
        options.ignore("partition.time-extractor.class");
        String kind = options.text("partition.time-extractor.kind").orElse("default");
        if (!kind.equalsIgnoreCase("default")) {
            throw SqlError.unsupported("the partition time extractor \"" + kind + "\"");
        }
        return new PartitionTime(
                options.text(PATTERN),
                options.parsed(
                                FORMAT,
                                "a pattern such as yyyyMMdd",
                                text -> DateTimeFormatter.ofPattern(text, Locale.ROOT))
                        .orElse(DEFAULT_FORMAT),
                options.text("sink.partition-commit.watermark-time-zone")
                        .map(Semantics::zoneNamed)
                        .orElse(ZoneOffset.UTC));
    }

    Instant startOf(PartitionPaths paths, List<Value> partition) {
        Map<String, String> values = new HashMap<>();
        for (int index = 0; index < partition.size(); index++) {
            values.put(
                    "$" + paths.key().get(index).name(), paths.textOf(index, partition.get(index)));
        }
        // `$h` must not be found in `$hm`.
        String anyColumn =
                values.keySet().stream()
                        .sorted(Comparator.comparingInt(String::length).reversed())
                        .map(Pattern::quote)
                        .collect(Collectors.joining("|"));
        String text =
                Pattern.compile(anyColumn)
                        .matcher(pattern.orElse("$" + paths.key().getFirst().name()))
                        .replaceAll(column ->
                                Matcher.quoteReplacement(values.getOrDefault(column.group(), "")));
        try {
            TemporalAccessor parsed = format.parse(text);
            return LocalDate.from(parsed)
                    .atTime(
                            Objects.requireNonNullElse(
                                    parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT))
                    .atZone(zone)
                    .toInstant();
        } catch (DateTimeException e) {
            throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "the partition %s gives '%s', which is not a time",
                            paths.nameOf(partition),
                            text)
                    .withHint("see the options " + PATTERN + " and " + FORMAT)
                    .causedBy(e);
        }
    }
}
