package dev.tarn.bench.stream;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Times `stream.sql` as a whole process, and runs it again to compare the final rows.
public final class StreamBenchmark {
    @Mixin private Contest contest = new Contest();

    @Option(names = "--rows", paramLabel = "N", description = "Changes to read (default: 5000000).")
    private long rows = 5_000_000;

    private record StreamReport(String markdown, List<String> failures) implements Outcome {}

    public Outcome run(Path home) throws IOException, SQLException {
        if (rows < 10) {
            throw new IllegalArgumentException("--rows must be at least 10");
        }
        Path folder = home.resolve("databases", "stream");
        String script = resource("stream.sql").replace("${CHANGES}", changes(folder).toString());
        List<String> failures = new ArrayList<>();
        List<List<String>> lines = new ArrayList<>();
        List<Double> millis = new ArrayList<>();
        List<NetRows> results = new ArrayList<>();
        for (Contender contender : Contender.values()) {
            if (!contest.includes(contender)) {
                continue;
            }
            System.err.println("Running " + contender.title);
            try {
                millis.add(wholeProcessMillis(contest.worker(contender, folder), script));
                List<String> line =
                        new ArrayList<>(Markdown.row(contender.title, millis.getLast()));
                if (contest.compares()) {
                    results.add(keptRows(contest.worker(contender, folder), script));
                    line.add(Markdown.count(results.getLast().rowCount()));
                    line.add(Markdown.count(results.getLast().longestPauseMillis()));
                }
                lines.add(line);
            } catch (JobFailure failure) {
                failures.add(String.valueOf(failure.getMessage()));
            }
        }
        List<String> notes = new ArrayList<>();
        if (results.size() == 2) {
            Optional<String> difference = results.getFirst().differenceFrom(results.getLast());
            difference.ifPresent(failures::add);
            notes.add(
                    difference.isEmpty() ? "The final rows are equal." : "The final rows differ.");
        }
        if (millis.size() == 2 && failures.isEmpty()) {
            notes.add(
                    "Tarn takes %s of Flink's time."
                            .formatted(Markdown.number(millis.getFirst() / millis.getLast())));
        }
        notes.add(Machine.describeWithoutHeap());
        return new StreamReport(markdown(lines, notes), failures);
    }

    private String markdown(List<List<String>> lines, List<String> notes) {
        List<String> header =
                List.of("Engine", "Whole process, ms", "Final rows", "Longest pause in output, ms");
        return String.join(
                "\n\n",
                "## stream, %s changes".formatted(Markdown.count(rows)),
                Markdown.table(contest.compares() ? header : header.subList(0, 2), lines),
                String.join(" ", notes));
    }

    private static double wholeProcessMillis(WorkerProcess worker, String script)
            throws IOException, JobFailure {
        long start = System.nanoTime();
        try (worker) {
            worker.run(script);
        }
        return (System.nanoTime() - start) / 1e6;
    }

    private static NetRows keptRows(WorkerProcess worker, String script)
            throws IOException, JobFailure {
        try (worker) {
            Path kept = worker.emptied("kept");
            worker.run(script.replace("'connector' = 'blackhole'", NetRows.connector(kept)));
            return NetRows.read(kept);
        }
    }

    /// Writes the input, unless an earlier run has.
    private Path changes(Path folder) throws IOException, SQLException {
        Path file = folder.resolve("changes-" + rows + ".csv").toAbsolutePath();
        if (!Files.exists(file)) {
            System.err.println("Generating " + file);
            try (Session session =
                    new Engine.Tarn().open(Folder.emptied(folder.resolve("generator")).path())) {
                session.run(
                        resource("changes.sql")
                                .replace("{rows}", Long.toString(rows))
                                .replace("{keys}", Long.toString(rows * 8 / 5))
                                .replace("{shuffled}", Long.toString(rows * 2 / 5))
                                .replace("{file}", file.toString()));
            }
        }
        return file;
    }

    private static String resource(String name) throws IOException {
        try (InputStream file = StreamBenchmark.class.getResourceAsStream(name)) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
