package dev.tarn.bench.stream;

import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/// Each query's throughput, and their geometric mean over the queries that Flink can run. A query
/// that Tarn fails or gets wrong fails the mean too.
record NexmarkReport(long events, List<Line> lines) implements Outcome {
    /// An engine that was left out has neither times nor a failure.
    record Attempt(WorkerProcess.Times times, Optional<String> failure) {
        boolean isTimed() {
            return !Double.isNaN(times.millis());
        }

        String cell(double figure) {
            return isTimed() || failure.isPresent() ? Markdown.number(figure) : "";
        }

        double perSecond(long events) {
            return events * 1000 / times.millis();
        }
    }

    record Line(String query, Attempt tarn, Attempt flink, Optional<Verdict> verdict) {
        List<String> cells(long events) {
            return List.of(
                    query,
                    tarn.cell(tarn.perSecond(events)),
                    flink.cell(flink.perSecond(events)),
                    tarn.isTimed() && flink.isTimed() ? Markdown.number(ratio()) : "",
                    tarn.cell(tarn.times().longestEpochMillis()),
                    verdict.map(Verdict::text).orElse("not compared"));
        }

        double ratio() {
            return verdict.flatMap(Verdict::difference).isPresent()
                    ? Double.NaN
                    : flink.times().millis() / tarn.times().millis();
        }

        /// A query that Flink cannot run is no fault of Tarn's, whatever Tarn does with it.
        Optional<String> fault() {
            return tarn.failure()
                    .filter(_ -> flink.failure().isEmpty())
                    .or(() -> verdict.flatMap(Verdict::difference));
        }
    }

    @Override
    public String markdown() throws IOException {
        List<List<String>> rows = new ArrayList<>();
        lines.forEach(line -> rows.add(line.cells(events)));
        List<Line> counted =
                lines.stream().filter(line -> line.flink().failure().isEmpty()).toList();
        boolean hasTarn = counted.stream().anyMatch(line -> line.tarn().isTimed());
        boolean hasFlink = counted.stream().anyMatch(line -> line.flink().isTimed());
        rows.add(
                List.of(
                        "Geometric mean of " + counted.size(),
                        hasTarn ? mean(counted, line -> line.tarn().perSecond(events)) : "",
                        hasFlink ? mean(counted, line -> line.flink().perSecond(events)) : "",
                        hasTarn && hasFlink ? mean(counted, Line::ratio) : "",
                        "",
                        ""));
        List<String> header =
                List.of(
                        "Query",
                        "Tarn, events a second",
                        "Flink, events a second",
                        "Tarn over Flink",
                        "Tarn's longest epoch, ms",
                        "Final results");
        var text = new StringJoiner("\n\n");
        text.add("## nexmark, %s events".formatted(Markdown.count(events)));
        text.add(Markdown.table(header, rows));
        for (Line line : lines) {
            if (line.flink().failure().isPresent()) {
                text.add(
                        "%s is left out. %s %s"
                                .formatted(
                                        line.query(),
                                        line.flink().failure().get(),
                                        line.tarn().failure().orElse("")));
            }
        }
        return text.add(Machine.describeWithoutHeap()).toString();
    }

    @Override
    public List<String> failures() {
        List<String> failures = new ArrayList<>();
        for (Line line : lines) {
            line.fault().ifPresent(fault -> failures.add(line.query() + ": " + fault));
        }
        if (lines.stream().noneMatch(line -> line.tarn().isTimed() || line.flink().isTimed())) {
            failures.add("no query ran");
        }
        return failures;
    }

    private static String mean(List<Line> lines, ToDoubleFunction<Line> figure) {
        return Markdown.number(
                Math.exp(
                        lines.stream().mapToDouble(figure).map(Math::log).average().orElseThrow()));
    }
}
