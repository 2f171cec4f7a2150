package dev.tarn.bench.start;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.measure.RightAnswer;
import dev.tarn.bench.measure.Timing;
import dev.tarn.bench.suite.Suite;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Starts the `tarn` command and a Java program on DuckDB's driver by turns: first for one small
/// query, and then for each query of a suite once.
public record StartBenchmark(Suite suite, Path home) {
    private static final int RUNS = 5;
    private static final String SMALL_QUERY = "SELECT r_name FROM region WHERE r_regionkey = 2";

    private record Race(String work, String ratioName, Timing ours, Timing theirs) {
        double ratio() {
            return ours.medianMillis() / theirs.medianMillis();
        }
    }

    private record Report(List<Race> races) implements Outcome {
        @Override
        public String markdown() throws IOException {
            List<List<String>> rows =
                    races.stream()
                            .map(race ->
                                    Markdown.row(
                                            race.work(),
                                            race.ours().medianMillis(),
                                            race.theirs().medianMillis(),
                                            race.ratio()))
                            .toList();
            return "%s%n%nTimes are in ms: the median of %d processes after a first. %s"
                    .formatted(
                            Markdown.table(List.of("Work", "Tarn", "DuckDB", "Ratio"), rows),
                            RUNS,
                            Machine.describeWithoutHeap());
        }

        @Override
        public List<String> failures() {
            return races.stream()
                    .flatMap(race -> Stream.of(race.ours(), race.theirs()))
                    .filter(Timing.Failed.class::isInstance)
                    .map(Timing::toString)
                    .toList();
        }

        @Override
        public Map<String, Double> ratios() {
            return races.stream().collect(Collectors.toMap(Race::ratioName, Race::ratio));
        }
    }

    public Outcome run() throws IOException, InterruptedException, SQLException {
        if (!Files.exists(folderOf("tarn")) || !Files.exists(folderOf("duckdb"))) {
            throw new IllegalArgumentException("run the suite first, which loads its databases");
        }
        List<String> queries = suite.tasks().stream().map(Suite.Task::sql).toList();
        return new Report(
                List.of(
                        race("First small result", "start", List.of(SMALL_QUERY)),
                        race("Each query once", "start." + suite.name(), queries)));
    }

    private Race race(String work, String ratioName, List<String> queries)
            throws IOException, InterruptedException, SQLException {
        List<RightAnswer> answers = new ArrayList<>();
        try (Session reference = new Engine.DuckDb().open(folderOf("duckdb"))) {
            for (String sql : queries) {
                answers.add(RightAnswer.from(reference, sql));
            }
        }
        List<Timing> ours = new ArrayList<>();
        List<Timing> theirs = new ArrayList<>();
        for (int run = 0; run <= RUNS; run++) {
            ours.add(tarn(queries).time(answers));
            theirs.add(duckDb(queries).time(answers));
        }
        return new Race(work, ratioName, Timing.summarize(ours), Timing.summarize(theirs));
    }

    private FreshProcess tarn(List<String> queries) {
        Stream<String> start =
                Stream.of(
                        System.getProperty("tarn.bench.launcher", "tarn"),
                        "--db",
                        folderOf("tarn").toString(),
                        "--format",
                        "jsonl",
                        "--set",
                        "threads=" + Engine.THREADS);
        return new FreshProcess(
                Stream.concat(start, queries.stream().flatMap(sql -> Stream.of("-e", sql)))
                        .toList());
    }

    private FreshProcess duckDb(List<String> queries) {
        Stream<String> start =
                Stream.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        duckDbClassPath(),
                        DuckDbMain.class.getName(),
                        Engine.DuckDb.url(folderOf("duckdb")));
        return new FreshProcess(Stream.concat(start, queries.stream()).toList());
    }

    /// Only what the program needs, since every other jar would slow its start.
    private static String duckDbClassPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry ->
                        !entry.endsWith(".jar")
                                || entry.contains("duckdb_jdbc")
                                || entry.contains("jackson-core"))
                .collect(Collectors.joining(File.pathSeparator));
    }

    private Path folderOf(String engine) {
        return home.resolve("databases", suite.name(), engine);
    }
}
