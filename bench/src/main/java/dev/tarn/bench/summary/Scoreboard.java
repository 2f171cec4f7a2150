package dev.tarn.bench.summary;

import dev.tarn.bench.measure.Markdown;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/// The ratios of each suite's last whole run, which a file keeps between runs.
public record Scoreboard(Path file) {
    public record Score(String work, double ratio, double target) {}

    /// Its figure is the greatest of the ratios named.
    private record Goal(String work, double target, String... ratios) {}

    private static final List<Goal> GOALS =
            List.of(
                    new Goal("TPC-H, scale 1", 0.9, "tpch-sf1"),
                    new Goal("TPC-H, scale 10", 0.9, "tpch-sf10"),
                    new Goal("TPC-DS, scale 1", 1, "tpcds-sf1"),
                    new Goal(
                            "Worst query of those three",
                            3,
                            "tpch-sf1.worst",
                            "tpch-sf10.worst",
                            "tpcds-sf1.worst"),
                    new Goal("Window functions", 0.33, "windows"),
                    new Goal("Replacing table, changes going in", 1, "versions.load"),
                    new Goal("Replacing table, queries", 0.5, "versions"),
                    new Goal("ANALYZE", 0.6, "analyze"),
                    new Goal("Loading TPC-H from text", 1, "tpch-sf1.load"),
                    new Goal("TPC-H straight from Parquet", 1.5, "tpch-sf1-parquet"),
                    new Goal("TPC-H's bytes on disk", 1.1, "tpch-sf1.disk"),
                    new Goal("Fresh process, first result", 0.5, "start"),
                    new Goal("Fresh process, TPC-H once", 2, "start.tpch-sf1"));

    public void keep(Map<String, Double> ratios) throws IOException {
        Properties kept = read();
        ratios.forEach((name, ratio) -> kept.setProperty(name, ratio.toString()));
        try (Writer writer = Files.newBufferedWriter(file)) {
            kept.store(writer, "Tarn over the better peer");
        }
    }

    /// The goals whose suites have all run.
    public List<Score> scores() throws IOException {
        Properties kept = read();
        return GOALS.stream()
                .filter(goal -> kept.keySet().containsAll(List.of(goal.ratios())))
                .map(goal -> new Score(goal.work(), greatest(goal, kept), goal.target()))
                .toList();
    }

    public static String markdown(List<Score> scores) {
        return Markdown.table(
                List.of("Work", "Ratio", "Target"),
                scores.stream()
                        .map(score -> Markdown.row(score.work(), score.ratio(), score.target()))
                        .toList());
    }

    private static double greatest(Goal goal, Properties kept) {
        return List.of(goal.ratios()).stream()
                .map(kept::getProperty)
                .mapToDouble(Double::parseDouble)
                .max()
                .orElseThrow();
    }

    private Properties read() throws IOException {
        var kept = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                kept.load(reader);
            }
        }
        return kept;
    }
}
