package dev.tarn.bench;

import dev.tarn.bench.analyze.AnalyzeBenchmark;
import dev.tarn.bench.engine.ClickHouse;
import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.inserts.InsertsBenchmark;
import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.start.StartBenchmark;
import dev.tarn.bench.stream.NexmarkBenchmark;
import dev.tarn.bench.stream.StreamBenchmark;
import dev.tarn.bench.suite.Suite;
import dev.tarn.bench.suite.TpcData;
import dev.tarn.bench.suite.TpcGenerator;
import dev.tarn.bench.suite.TpcSuite;
import dev.tarn.bench.suite.Tpcds;
import dev.tarn.bench.suite.Tpch;
import dev.tarn.bench.suite.WindowSuite;
import dev.tarn.bench.summary.ScoreChart;
import dev.tarn.bench.summary.Scoreboard;
import dev.tarn.bench.versions.VersionsBenchmark;
import dev.tarn.bench.views.ViewsBenchmark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The command line of `bench/run`.
@Command(
        name = "bench/run",
        description = "Times a suite on Tarn and its peers, and checks the answers.")
public final class Bench {
    private static final Scoreboard SCOREBOARD =
            new Scoreboard(Folder.HOME.resolve("ratios.properties"));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] arguments) {
        var commandLine = new CommandLine(new Bench());
        commandLine.setCaseInsensitiveEnumValuesAllowed(true);
        commandLine.setExecutionExceptionHandler((failure, _, _) -> {
            System.err.println(failure);
            return 1;
        });
        System.exit(commandLine.execute(arguments));
    }

    @Command(description = "Loads TPC-H's tables from text and runs its queries.")
    int tpch(@Mixin TpcSuite.Options options, @Mixin TpcData data, @Mixin Runner runner)
            throws IOException, InterruptedException, SQLException {
        return run(runner, new TpcSuite(new Tpch(), data, options));
    }

    @Command(description = "Loads TPC-DS's tables from text and runs its queries.")
    int tpcds(@Mixin TpcSuite.Options options, @Mixin TpcData data, @Mixin Runner runner)
            throws IOException, InterruptedException, SQLException {
        return run(runner, new TpcSuite(new Tpcds(), data, options));
    }

    @Command(name = "tpch-data", description = "Only generates TPC-H's text files.")
    void tpchData(@Mixin TpcData data) throws IOException {
        var generator = new Tpch();
        for (TpcGenerator.Table table : generator.tables()) {
            data.file(generator, table);
        }
    }

    @Command(description = "Analyzes TPC-DS's store_sales, beside queries for its figures.")
    int analyze(@Mixin TpcData data) throws IOException, InterruptedException, SQLException {
        return score(new AnalyzeBenchmark(data).run(Folder.HOME));
    }

    @Command(description = "Runs window functions over ten million rows.")
    int windows(@Mixin Runner runner) throws IOException, InterruptedException, SQLException {
        return run(runner, new WindowSuite());
    }

    @Command(description = "Inserts changes to a table of users, and reads its present and past.")
    int versions(@Mixin VersionsBenchmark benchmark)
            throws IOException, InterruptedException, SQLException {
        return score(benchmark.run(Folder.HOME));
    }

    @Command(description = "Inserts single rows durably into Tarn from many connections.")
    int inserts(@Mixin InsertsBenchmark benchmark) throws IOException, InterruptedException {
        return print(benchmark.run(Folder.HOME));
    }

    @Command(
            description = "Runs a streaming job with retractions as a whole process, beside Flink.")
    int stream(@Mixin StreamBenchmark benchmark) throws IOException, SQLException {
        return print(benchmark.run(Folder.HOME));
    }

    @Command(description = "Runs Nexmark's streaming queries, beside Flink.")
    int nexmark(@Mixin NexmarkBenchmark benchmark) throws IOException {
        return print(benchmark.run(Folder.HOME));
    }

    @Command(description = "Changes single rows under materialized views of two sizes.")
    int views(@Mixin ViewsBenchmark benchmark) throws IOException, SQLException {
        return print(benchmark.run(Folder.HOME));
    }

    @Command(description = "Times fresh processes on the databases that `tpch` left.")
    int start(@Mixin TpcSuite.Options options, @Mixin TpcData data)
            throws IOException, InterruptedException, SQLException {
        return score(
                new StartBenchmark(new TpcSuite(new Tpch(), data, options), Folder.HOME).run());
    }

    @Command(description = "Times each loop on the Vector API beside its plain twin, with JMH.")
    void kernels() throws IOException {
        org.openjdk.jmh.Main.main(new String[] {"LoopsBenchmark"});
    }

    @Command(description = "Prints the ratios of each suite's last whole run, and draws them.")
    void summary(
            @Option(names = "--chart", paramLabel = "FILE", description = "Writes an SVG chart.")
                    Optional<Path> chart)
            throws IOException {
        List<Scoreboard.Score> scores = SCOREBOARD.scores();
        System.out.println(Scoreboard.markdown(scores));
        if (chart.isPresent()) {
            Files.writeString(chart.get(), ScoreChart.svg(scores));
        }
    }

    private static int run(Runner runner, Suite suite)
            throws IOException, InterruptedException, SQLException {
        List<Engine> engines = new ArrayList<>(List.of(new Engine.Tarn(), new Engine.DuckDb()));
        if (runner.needsClickHouse()) {
            engines.add(ClickHouse.installedUnder(Folder.HOME));
        }
        Outcome outcome = runner.run(suite, engines, Folder.HOME);
        return runner.isWhole() ? score(outcome) : print(outcome);
    }

    private static int score(Outcome outcome) throws IOException {
        SCOREBOARD.keep(outcome.ratios());
        return print(outcome);
    }

    private static int print(Outcome outcome) throws IOException {
        System.out.println(outcome.markdown());
        outcome.failures().forEach(System.err::println);
        return outcome.failures().isEmpty() ? 0 : 1;
    }
}
