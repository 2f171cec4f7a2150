package dev.tarn.bench;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.measure.RightAnswer;
import dev.tarn.bench.measure.Timing;
import dev.tarn.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/// Runs a suite on each engine in turn, query by query.
final class Runner {
    private static final int HOPELESS_FACTOR = 5;

    @Option(
            names = "--pick",
            split = ",",
            paramLabel = "NAME",
            description = "Runs only these queries.")
    private List<String> picked = new ArrayList<>();

    @Option(names = "--reuse", description = "Keeps the databases that an earlier run loaded.")
    private boolean reuse;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Timed runs after the first (default: 3).")
    private int runs = 3;

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description = "A setting for Tarn's queries, such as memory_limit=256MB.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = "--check",
            description = "Runs each query once and checks its answer, with no times.")
    private boolean check;

    @Option(
            names = "--estimates",
            description =
                    "Compares the estimated rows of Tarn's joins with the real ones, with no"
                            + " times.")
    private boolean estimates;

    @Option(
            names = "--only",
            paramLabel = "tarn",
            description =
                    "Runs Tarn alone, on the database and against the answers that a full run left,"
                            + " and samples its memory. Needs Linux.")
    private Optional<String> only = Optional.empty();

    @Option(names = "--no-clickhouse", description = "Leaves DuckDB as the only peer.")
    private boolean skipsClickHouse;

    boolean needsClickHouse() {
        return !skipsClickHouse && !check && !estimates && only.isEmpty();
    }

    /// Whether the run is the one that the summary describes.
    boolean isWhole() {
        return needsClickHouse() && picked.isEmpty() && settings.isEmpty();
    }

    /// @param engines the one under test, and then its peers. The first peer's answers are right.
    Outcome run(Suite suite, List<Engine> engines, Path home)
            throws IOException, InterruptedException, SQLException {
        checkOptions();
        List<Suite.Task> tasks = chosen(suite.tasks());
        var answers = new SavedAnswers(home.resolve("answers", suite.name()));
        if (only.isPresent()) {
            answers.requireAll(tasks);
        }
        boolean alone = only.isPresent() || estimates;
        List<Database> databases = new ArrayList<>();
        try {
            for (Engine engine : alone ? engines.subList(0, 1) : engines) {
                databases.add(
                        Database.prepare(
                                engine,
                                suite,
                                home.resolve("databases"),
                                reuse || only.isPresent()));
                if (!check) {
                    // Or what one engine's load left to do would count against the next one's.
                    Machine.awaitIdle();
                }
            }
            if (databases.size() > 2) {
                // ClickHouse takes up its merges again, which would slow whoever runs beside them.
                new Folder(home.resolve("databases", suite.name()))
                        .awaitQuiet(Duration.ofSeconds(2));
            }
            Session subject = databases.getFirst().session();
            for (var setting : settings.entrySet()) {
                subject.run(
                        "SET %s = '%s'"
                                .formatted(
                                        setting.getKey(), setting.getValue().replace("'", "''")));
            }
            if (only.isPresent()) {
                return SoloReport.measure(suite, tasks, subject, answers, runs);
            }
            if (estimates) {
                return EstimateReport.measure(suite, tasks, subject);
            }
            if (check) {
                return CheckReport.check(suite, tasks, subject, databases.get(1).session());
            }
            List<Report.Line> lines = new ArrayList<>();
            for (Suite.Task task : tasks) {
                System.err.println("Running " + task.name());
                RightAnswer right = RightAnswer.from(databases.get(1).session(), task.sql());
                answers.save(task, right);
                lines.add(measure(task, right, databases, suite.measuresSpeedUp()));
            }
            return new Report(suite, runs, databases, lines);
        } finally {
            for (Database database : databases) {
                database.session().close();
            }
        }
    }

    private void checkOptions() {
        if (runs < 1) {
            throw new IllegalArgumentException("--runs must be at least 1");
        }
        if (!only.orElse("tarn").equals("tarn")) {
            throw new IllegalArgumentException("--only takes tarn; --pick chooses queries");
        }
        if ((check && estimates) || (only.isPresent() && (check || estimates))) {
            throw new IllegalArgumentException("choose one of --check, --estimates and --only");
        }
    }

    private List<Suite.Task> chosen(List<Suite.Task> tasks) {
        if (tasks.isEmpty()) {
            throw new IllegalArgumentException("the suite has no queries");
        }
        List<String> names = tasks.stream().map(Suite.Task::name).toList();
        if (!names.containsAll(picked)) {
            throw new IllegalArgumentException("--pick takes " + String.join(", ", names));
        }
        return tasks.stream()
                .filter(task -> picked.isEmpty() || picked.contains(task.name()))
                .toList();
    }

    private Report.Line measure(
            Suite.Task task, RightAnswer right, List<Database> databases, boolean alsoOneThread)
            throws SQLException {
        List<Timing> timings = new ArrayList<>();
        for (Database database : databases) {
            if (timings.size() > 1 && timings.get(1) instanceof Timing.Measured(_, double millis)) {
                // A peer that is this far behind another cannot be the faster one.
                database.session().limitTime(Duration.ofMillis((long) (HOPELESS_FACTOR * millis)));
            }
            timings.add(Timing.of(database.session(), task.sql(), right, runs));
        }
        Optional<Scaling> scaling =
                alsoOneThread
                        ? Optional.of(Scaling.of(databases.getFirst(), task.sql(), right, runs))
                        : Optional.empty();
        return new Report.Line(task.name(), timings, scaling);
    }
}
