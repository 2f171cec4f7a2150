package dev.tarn.bench.stream;

import dev.tarn.bench.auctions.Traffic;
import dev.tarn.bench.measure.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Runs Nexmark's queries on the two engines in turn: to warm up, against the clock, and to
/// compare.
public final class NexmarkBenchmark {
    @Mixin private Contest contest = new Contest();

    @Option(
            names = "--queries",
            required = true,
            paramLabel = "FOLDER",
            description = "Holds ddl_gen.sql, ddl_views.sql, q0.sql and so on.")
    private Path queries = Path.of("");

    @Option(
            names = "--pick",
            split = ",",
            paramLabel = "NAME",
            description = "Runs only these queries.")
    private List<String> picked = new ArrayList<>();

    @Option(
            names = "--events",
            paramLabel = "N",
            description = "Events to time (default: 2000000).")
    private long events = 2_000_000;

    @Option(
            names = "--warm-up-events",
            paramLabel = "N",
            description = "Events of the run before that (default: 500000).")
    private long warmUpEvents = 500_000;

    @Option(
            names = "--check-events",
            paramLabel = "N",
            description = "Events of the run whose results are compared (default: 50000).")
    private long checkEvents = 50_000;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "The event time that each run spans (default: 25).")
    private long seconds = 25;

    @Option(names = "--seed", paramLabel = "N", description = "The generator's (default: 1).")
    private long seed = 1;

    public Outcome run(Path home) throws IOException {
        if (Math.min(Math.min(events, warmUpEvents), Math.min(checkEvents, seconds)) < 1) {
            throw new IllegalArgumentException("the events and --seconds must be at least 1");
        }
        List<NexmarkQuery> chosen = chosen();
        Path folder = home.resolve("databases", "nexmark");
        List<NexmarkReport.Line> lines = new ArrayList<>();
        try (WorkerProcess tarn = contest.warmWorker(Contender.TARN, folder);
                WorkerProcess flink = contest.warmWorker(Contender.FLINK, folder)) {
            for (NexmarkQuery query : chosen) {
                lines.add(measure(query, tarn, flink));
                System.err.println(String.join(" | ", lines.getLast().cells(events)));
            }
        }
        return new NexmarkReport(events, lines);
    }

    private List<NexmarkQuery> chosen() throws IOException {
        List<NexmarkQuery> all = NexmarkQuery.readAll(queries);
        List<String> names = all.stream().map(NexmarkQuery::name).toList();
        if (!names.containsAll(picked)) {
            throw new IllegalArgumentException("--pick takes " + String.join(", ", names));
        }
        return all.stream()
                .filter(query -> picked.isEmpty() || picked.contains(query.name()))
                .toList();
    }

    private NexmarkReport.Line measure(NexmarkQuery query, WorkerProcess tarn, WorkerProcess flink)
            throws IOException {
        NexmarkReport.Attempt ofTarn = attempt(query, tarn);
        NexmarkReport.Attempt ofFlink = attempt(query, flink);
        Optional<Verdict> verdict = Optional.empty();
        if (contest.compares() && ofTarn.isTimed() && ofFlink.isTimed()) {
            verdict = Optional.of(compare(query, tarn, flink));
        }
        return new NexmarkReport.Line(query.name(), ofTarn, ofFlink, verdict);
    }

    private NexmarkReport.Attempt attempt(NexmarkQuery query, WorkerProcess worker)
            throws IOException {
        if (!contest.includes(worker.contender())) {
            return new NexmarkReport.Attempt(WorkerProcess.Times.NONE, Optional.empty());
        }
        try {
            query.time(worker, traffic(warmUpEvents));
            return new NexmarkReport.Attempt(query.time(worker, traffic(events)), Optional.empty());
        } catch (JobFailure failure) {
            return new NexmarkReport.Attempt(
                    WorkerProcess.Times.NONE, Optional.ofNullable(failure.getMessage()));
        }
    }

    private Verdict compare(NexmarkQuery query, WorkerProcess tarn, WorkerProcess flink)
            throws IOException {
        Traffic traffic = traffic(checkEvents);
        try {
            return Verdict.of(
                    query.name(), query.result(tarn, traffic), query.result(flink, traffic));
        } catch (JobFailure failure) {
            return new Verdict("failed", Optional.ofNullable(failure.getMessage()));
        }
    }

    private Traffic traffic(long eventCount) {
        return new Traffic(eventCount, Math.ceilDiv(eventCount, seconds), seed);
    }
}
