package dev.tarn.bench;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.measure.Timing;
import dev.tarn.bench.suite.Suite;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/// The outcome of a suite, as Markdown. The first database is the one under test.
record Report(Suite suite, int runs, List<Database> databases, List<Line> lines)
        implements Outcome {
    /// A single query's ratio counts only where the peer takes longer than this.
    private static final double SHORT_MILLIS = 20;

    /// @param timings one for each database
    record Line(String query, List<Timing> timings, Optional<Scaling> scaling) {
        double ratio() {
            return timings.getFirst().medianMillis() / fastestPeerMillis();
        }

        /// A peer that fails, or gives a wrong answer, is not in the race.
        double fastestPeerMillis() {
            return timings.stream()
                    .skip(1)
                    .mapToDouble(Timing::medianMillis)
                    .filter(Double::isFinite)
                    .min()
                    .orElse(Double.NaN);
        }

        /// The numbers of this line, in the order of the table. NaN stands for a failure.
        double[] figures() {

            var figures = DoubleStream.builder();
            figures.add(timings.getFirst().firstMillis());
            timings.forEach(timing -> figures.add(timing.medianMillis()));
            figures.add(ratio());
            scaling.ifPresent(times -> {
                double onOne = times.oneThread().medianMillis();
                double onAll = times.allThreads().medianMillis();
                figures.add(onOne).add(onAll).add(onOne / onAll);
            });
            return figures.build().toArray();
        }
    }

    @Override
    public List<String> failures() {
        List<String> failures = new ArrayList<>();
        for (Line line : lines) {
            List<Timing> timings =
                    Stream.concat(
                                    line.timings().stream(),
                                    line.scaling().stream()
                                            .flatMap(times ->
                                                    Stream.of(
                                                            times.oneThread(), times.allThreads())))
                            .toList();
            for (int index = 0; index < timings.size(); index++) {
                boolean isOtherPeer = index > 1 && index < databases.size();
                if (timings.get(index) instanceof Timing.Failed(String reason) && !isOtherPeer) {
                    String where =
                            index < databases.size()
                                    ? databases.get(index).name()
                                    : "changing threads";
                    failures.add("%s on %s: %s".formatted(line.query(), where, reason));
                }
            }
        }
        return failures;
    }

    @Override
    public Map<String, Double> ratios() {
        Map<String, Double> ratios = new HashMap<>();
        ratios.put(
                suite.name(),
                Math.exp(
                        lines.stream()
                                .mapToDouble(line -> Math.log(line.ratio()))
                                .average()
                                .orElseThrow()));
        lines.stream()
                .filter(line -> line.fastestPeerMillis() > SHORT_MILLIS)
                .mapToDouble(Line::ratio)
                .max()
                .ifPresent(worst -> ratios.put(suite.name() + ".worst", worst));
        ratios.put(
                suite.name() + ".disk",
                (double) databases.getFirst().diskBytes() / databases.get(1).diskBytes());
        List<Duration> loads =
                databases.stream().flatMap(database -> database.loadTime().stream()).toList();
        if (loads.size() == databases.size()) {
            ratios.put(
                    suite.name() + ".load",
                    (double) loads.getFirst().toNanos()
                            / Collections.min(loads.subList(1, loads.size())).toNanos());
        }
        return ratios;
    }

    @Override
    public String markdown() throws IOException {
        String method =
                "Times are in ms on %d threads: the median of %d runs after a first. %s"
                        .formatted(Engine.THREADS, runs, Machine.describe());
        return String.join(
                        "\n\n", "## " + suite.name(), loadTable(), queryTable(), method, dropouts())
                .strip();
    }

    /// Why later peers have no time for some queries, which is no failure of the run.
    private String dropouts() {
        var text = new StringJoiner("\n");
        for (Line line : lines) {
            for (int peer = 2; peer < databases.size(); peer++) {
                if (line.timings().get(peer) instanceof Timing.Failed(String reason)) {
                    text.add(
                            "- %s on %s: %.160s"
                                    .formatted(
                                            line.query(),
                                            databases.get(peer).name(),
                                            reason.replace('\n', ' ')));
                }
            }
        }
        return text.toString();
    }

    private String loadTable() {
        List<List<String>> rows = new ArrayList<>();
        for (Database database : databases) {
            rows.add(
                    List.of(
                            database.name() + " " + database.version(),
                            database.loadTime()
                                    .map(time -> Markdown.number(time.toNanos() / 1e6))
                                    .orElse("reused"),
                            Markdown.count(database.diskBytes())));
        }
        return Markdown.table(List.of("Engine", "Load", "Bytes on disk"), rows);
    }

    private String queryTable() {
        String subject = databases.getFirst().name();
        List<String> header = new ArrayList<>(List.of("Query", subject + ", first run"));
        databases.forEach(database -> header.add(database.name()));
        header.add("Ratio");
        if (suite.measuresSpeedUp()) {
            header.addAll(List.of("One thread", "Two threads", "Speed-up"));
        }
        List<List<String>> rows = new ArrayList<>();
        lines.forEach(line -> rows.add(Markdown.row(line.query(), line.figures())));
        double[] means = new double[header.size() - 1];
        Arrays.setAll(means, this::geometricMean);
        rows.add(Markdown.row("Geometric mean", means));
        return Markdown.table(header, rows);
    }

    /// One failure leaves its column without a mean, since the rest would flatter the engine.
    private double geometricMean(int column) {
        return Math.exp(
                lines.stream()
                        .mapToDouble(line -> Math.log(line.figures()[column]))
                        .average()
                        .orElseThrow());
    }
}
