package dev.tarn.bench.views;

import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/// Measures each view at two sizes, of which one is ten times the other.
public final class ViewsBenchmark {
    private static final List<String> VIEWS =
            List.of(Comparison.NO_VIEW, "grouped_join", "wide_join", "top_ten");
    private static final int GROWTH = 10;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Rows of the smaller table (default: 1000000).")
    private long rows = 1_000_000;

    @Option(
            names = "--changes",
            paramLabel = "N",
            description = "Changes of each kind behind a median (default: 51).")
    private int changes = 51;

    @Option(
            names = "--pick",
            split = ",",
            paramLabel = "NAME",
            description = "Runs only these of no_view, grouped_join, wide_join and top_ten.")
    private List<String> picked = new ArrayList<>();

    private record ViewsReport(String markdown, List<String> failures) implements Outcome {}

    public Outcome run(Path home) throws IOException, SQLException {
        if (changes < 1 || rows < 20L * changes) {
            throw new IllegalArgumentException(
                    "--changes must be at least 1, and --rows at least 20 times that");
        }
        if (!VIEWS.containsAll(picked)) {
            throw new IllegalArgumentException("--pick takes " + String.join(", ", VIEWS));
        }
        Path folder = home.resolve("databases", "views");
        List<List<String>> lines = new ArrayList<>();
        try (var small = new Shop(folder.resolve("small"), rows);
                var large = new Shop(folder.resolve("large"), GROWTH * rows)) {
            small.load();
            large.load();
            for (String view : picked.isEmpty() ? VIEWS : picked) {
                System.err.println("Running " + view);
                for (Comparison.Figure figure :
                        new Comparison(small, large, changes).measure(view)) {
                    lines.add(
                            Markdown.row(
                                    view + ": " + figure.step(),
                                    figure.smallMillis(),
                                    figure.largeMillis(),
                                    figure.largeMillis() / figure.smallMillis()));
                }
            }
        }
        return new ViewsReport(markdown(lines), List.of());
    }

    private String markdown(List<List<String>> lines) throws IOException {
        List<String> header =
                List.of(
                        "Step",
                        Markdown.count(rows) + " rows, ms",
                        Markdown.count(GROWTH * rows) + " rows, ms",
                        "Ratio");
        String method =
                "A change's time is the median of %d statements, each a durable commit. %s"
                        .formatted(changes, Machine.describe());
        return String.join("\n\n", "## views", Markdown.table(header, lines), method);
    }
}
