package dev.tarn.bench.analyze;

import dev.tarn.bench.engine.ClickHouse;
import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.measure.Timing;
import dev.tarn.bench.suite.TpcData;
import dev.tarn.bench.suite.TpcGenerator;
import dev.tarn.bench.suite.Tpcds;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Analyzes TPC-DS's `store_sales`, and has the peers compute the same figures but for the
/// histograms and common values. The engines take turns, so that both meet the same load on the
/// machine.
public final class AnalyzeBenchmark {
    private static final String TABLE = "store_sales";
    private static final int RUNS = 3;
    private static final double DISTINCT_TOLERANCE = 0.02;

    private record Report(
            List<List<String>> rows, List<String> failures, Map<String, Double> ratios)
            implements Outcome {
        @Override
        public String markdown() throws IOException {
            List<String> header = List.of("Engine", "First run, ms", "Median, ms");
            return Machine.describe() + "\n\n" + Markdown.table(header, rows);
        }
    }

    private final TpcGenerator.Table table;
    private final List<String> columns;
    private final Path file;

    public AnalyzeBenchmark(TpcData data) throws IOException {
        var generator = new Tpcds();
        table =
                generator.tables().stream()
                        .filter(each -> each.name().equals(TABLE))
                        .findFirst()
                        .orElseThrow();
        columns =
                table.columns().stream()
                        .map(column -> column.substring(0, column.indexOf(' ')))
                        .toList();
        file = data.file(generator, table);
    }

    public Outcome run(Path home) throws IOException, InterruptedException, SQLException {
        String analyze = new Engine.Tarn().analyze(TABLE).orElseThrow();
        String aggregate =
                columns.stream()
                        .map(
                                "approx_count_distinct(%1$s), count(%1$s), max(%1$s), min(%1$s)"
                                        ::formatted)
                        .collect(Collectors.joining(", ", "SELECT count(*), ", " FROM " + TABLE));
        Path folder = home.resolve("analyze");
        try (Session tarn = load(new Engine.Tarn(), folder.resolve("tarn"));
                Session duckDb = load(new Engine.DuckDb(), folder.resolve("duckdb"));
                Session clickHouse =
                        load(ClickHouse.installedUnder(home), folder.resolve("clickhouse"))) {
            new Folder(folder).awaitQuiet(Duration.ofSeconds(2));
            Machine.awaitIdle();
            List<Timing> ours = new ArrayList<>();
            List<Timing> ofDuckDb = new ArrayList<>();
            List<Timing> ofClickHouse = new ArrayList<>();
            for (int turn = 0; turn <= RUNS; turn++) {
                ours.add(time(tarn, analyze));
                ofDuckDb.add(time(duckDb, aggregate));
                ofClickHouse.add(
                        time(clickHouse, aggregate.replace("approx_count_distinct", "uniq")));
            }
            return new Report(
                    List.of(
                            row("Tarn", ours),
                            row("DuckDB", ofDuckDb),
                            row("ClickHouse", ofClickHouse)),
                    check(tarn, duckDb),
                    Map.of(
                            "analyze",
                            median(ours) / Math.min(median(ofDuckDb), median(ofClickHouse))));
        }
    }

    private Session load(Engine engine, Path folder) throws IOException, SQLException {
        Folder.emptied(folder);
        try (Session session = engine.open(folder)) {
            session.run(new Tpcds().create(table, engine));
            session.run(engine.copy(TABLE, file));
        }
        return engine.open(folder);
    }

    /// Compares each column's statistics with DuckDB's exact figures.
    private List<String> check(Session tarn, Session duckDb) throws SQLException {
        List<String> failures = new ArrayList<>();
        for (String column : columns) {
            List<String> ours = cells(tarn, statisticsOf(column));
            List<String> theirs = cells(duckDb, exactFiguresOf(column));
            double ratio =
                    Double.parseDouble(ours.getFirst()) / Double.parseDouble(theirs.getFirst());
            if (Math.abs(ratio - 1) > DISTINCT_TOLERANCE
                    || !ours.subList(1, ours.size()).equals(theirs.subList(1, theirs.size()))) {
                failures.add("%s: %s, where DuckDB has %s".formatted(column, ours, theirs));
            }
        }
        return failures;
    }

    private static String statisticsOf(String column) {
        return """
        SELECT distinct_count, row_count, null_count, max, min
        FROM system.statistics WHERE column_name = '%s'
        """
                .formatted(column);
    }

    private static String exactFiguresOf(String column) {
        return """
        SELECT count(DISTINCT %1$s), count(*), count(*) - count(%1$s), max(%1$s), min(%1$s)
        FROM %2$s
        """
                .formatted(column, TABLE);
    }

    private static List<String> cells(Session session, String sql) throws SQLException {
        List<@Nullable Object> row = session.run(sql).answer().rows().getFirst();
        return row.stream().map(Objects::toString).toList();
    }

    private static Timing time(Session session, String sql) throws SQLException {
        double millis = session.run(sql).millis();
        return new Timing.Measured(millis, millis);
    }

    private static double median(List<Timing> runs) {
        return Timing.summarize(runs).medianMillis();
    }

    private static List<String> row(String engine, List<Timing> runs) {
        return Markdown.row(engine, runs.getFirst().firstMillis(), median(runs));
    }
}
