package dev.tarn.bench.stream;

import dev.tarn.bench.worker.ChangeLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/// What is left of a job's changes once each retraction has taken back its row.
///
/// @param counts how often each row is there, which is never zero
/// @param longestPauseMillis the longest time between two changes
record NetRows(Map<List<String>, Long> counts, long longestPauseMillis) {
    /// Reads the files of some [ChangeLog]s.
    static NetRows read(Path folder) throws IOException {
        Map<List<String>, Long> counts = new HashMap<>();
        NavigableSet<Long> times = new TreeSet<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                for (String line : Files.readAllLines(file)) {
                    List<String> parts = List.of(line.split("\t", -1));
                    times.add(Long.valueOf(parts.get(0)));
                    counts.merge(
                            parts.subList(2, parts.size()), Long.valueOf(parts.get(1)), Long::sum);
                }
            }
        }
        counts.values().removeIf(count -> count == 0);
        long longestPause =
                times.stream()
                        .mapToLong(
                                time -> time - Objects.requireNonNullElse(times.lower(time), time))
                        .max()
                        .orElse(0);
        return new NetRows(counts, longestPause);
    }

    /// The option of a table whose rows are to be read from `folder`.
    static String connector(Path folder) {
        return "'connector' = '%s', 'path' = '%s'".formatted(ChangeLog.CONNECTOR, folder);
    }

    long rowCount() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    /// Only the cells at these positions.
    NetRows project(List<Integer> columns) {
        return regroup(columns, _ -> 1);
    }

    /// The `key` of each row, as many times as its cell at `amount` says.
    NetRows total(int key, int amount) {
        return regroup(List.of(key), row -> Long.parseLong(row.get(amount)));
    }

    /// A row that Tarn has more or less often than Flink, where these are Tarn's.
    Optional<String> differenceFrom(NetRows flink) {
        return Stream.concat(counts.keySet().stream(), flink.counts.keySet().stream())
                .filter(row -> countOf(row) != flink.countOf(row))
                .findFirst()
                .map(row ->
                        "Tarn has %d rows and Flink %d; they have %d and %d of %s"
                                .formatted(
                                        rowCount(),
                                        flink.rowCount(),
                                        countOf(row),
                                        flink.countOf(row),
                                        row));
    }

    private long countOf(List<String> row) {
        return counts.getOrDefault(row, 0L);
    }

    private NetRows regroup(List<Integer> columns, ToLongFunction<List<String>> weight) {
        Map<List<String>, Long> grouped = new HashMap<>();
        counts.forEach((row, count) ->
                grouped.merge(
                        columns.stream().map(row::get).toList(),
                        count * weight.applyAsLong(row),
                        Long::sum));
        return new NetRows(grouped, longestPauseMillis);
    }
}
