package dev.tarn.bench.versions;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.measure.Machine;
import dev.tarn.bench.measure.Markdown;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.measure.Peak;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/// The turns side by side. The first is the one under test, and the last one's answers are right.
///
/// @param peakMemoryBytes measured only when Tarn has the process to itself
record VersionsReport(long rows, List<Turn> turns, OptionalLong peakMemoryBytes)
        implements Outcome {
    private static final int MIDDLE_BATCH = 18;
    private static final int COMPARED_BATCHES = 5;

    @Override
    public List<String> failures() {
        return checked().stream().flatMap(turn -> turn.failures().stream()).toList();
    }

    @Override
    public String markdown() throws IOException {
        var text = new StringJoiner("\n\n");
        text.add("## versions, %s changes".formatted(Markdown.count(rows)));
        text.add(timeTable()).add(batchTable()).add(diskTable());
        peakMemoryBytes.ifPresent(bytes ->
                text.add(
                        "Peak anonymous resident memory: %s bytes, sampled every %d ms."
                                .formatted(Markdown.count(bytes), Peak.PERIOD_MILLIS)));
        String checks =
                turns.size() > 1
                        ? "For `snapshot_as_of` the peers' time is that of their"
                                + " `snapshot_by_argmax`."
                        : "No peer checked the answers: only the runs, and the two snapshots, were"
                                + " compared with each other.";
        text.add(
                "Times are in ms on %d threads. A load is the sum of its %d batches, and a read is the median of %d runs after a first. %s %s"
                        .formatted(
                                Engine.THREADS,
                                Workload.BATCHES,
                                Turn.RUNS,
                                checks,
                                Machine.describe()));
        return text.toString();
    }

    @Override
    public Map<String, Double> ratios() {
        if (turns.size() == 1 || rows != Workload.FULL_ROWS) {
            return Map.of();
        }
        double meanLog =
                Stream.concat(
                                Workload.CURRENT_READS.stream(),
                                Stream.of(Workload.BY_ARGMAX, Workload.AS_OF))
                        .mapToDouble(query ->
                                Math.log(overFasterPeer(turn -> turn.read(query).medianMillis())))
                        .average()
                        .orElseThrow();
        return Map.of(
                "versions.load",
                overFasterPeer(turn -> Arrays.stream(turn.usersMillis()).sum()),
                "versions",
                Math.exp(meanLog));
    }

    private double overFasterPeer(ToDoubleFunction<CheckedTurn> time) {
        return time.applyAsDouble(checked().getFirst())
                / checked().stream().skip(1).mapToDouble(time).min().orElseThrow();
    }

    private List<CheckedTurn> checked() {
        return turns.stream().map(turn -> new CheckedTurn(turn, turns.getLast())).toList();
    }

    private String timeTable() {
        List<String> header =
                new ArrayList<>(List.of("Step", turns.getFirst().engine() + ", first run"));
        turns.forEach(turn -> header.add(turn.engine()));
        turns.stream().skip(1).forEach(peer -> header.add("Ratio to " + peer.engine()));
        List<List<String>> lines = new ArrayList<>();
        lines.add(
                line("Changes in (`users`)", "", turn -> Arrays.stream(turn.usersMillis()).sum()));
        lines.add(
                line(
                        "Appended to `changes`",
                        "",
                        turn -> Arrays.stream(turn.changesMillis()).sum()));
        Workload.CURRENT_READS.forEach(query -> lines.add(readLine(query)));
        lines.add(readLine(Workload.BY_ARGMAX));
        lines.add(readLine(Workload.AS_OF));
        return Markdown.table(header, lines);
    }

    private List<String> readLine(String query) {
        String firstRun = Markdown.number(checked().getFirst().read(query).firstMillis());
        return line(query, firstRun, turn -> turn.read(query).medianMillis());
    }

    private List<String> line(String step, String firstRun, ToDoubleFunction<CheckedTurn> time) {
        double[] millis = checked().stream().mapToDouble(time).toArray();
        List<String> cells = new ArrayList<>(List.of(step, firstRun));
        Arrays.stream(millis).forEach(each -> cells.add(Markdown.number(each)));
        Arrays.stream(millis).skip(1).forEach(peer -> cells.add(Markdown.number(millis[0] / peer)));
        return cells;
    }

    /// Shows whether a batch costs more as the table grows.
    private String batchTable() {
        List<List<String>> lines = new ArrayList<>();
        for (CheckedTurn each : checked()) {
            double middle = meanFrom(MIDDLE_BATCH, each.usersMillis());
            double last = meanFrom(Workload.BATCHES - COMPARED_BATCHES, each.usersMillis());
            lines.add(Markdown.row(each.turn().engine(), middle, last, last / middle));
        }
        return Markdown.table(
                List.of("Mean batch into `users`", "Batches 18 to 22", "Batches 35 to 39", "Ratio"),
                lines);
    }

    private static double meanFrom(int batch, double[] millis) {
        return Arrays.stream(millis, batch, batch + COMPARED_BATCHES).average().orElseThrow();
    }

    private String diskTable() {
        List<List<String>> lines = new ArrayList<>();
        for (Turn turn : turns) {
            boolean loaded = turn.users().error().isEmpty() && turn.changes().error().isEmpty();
            lines.add(
                    List.of(
                            turn.engine() + " " + turn.version(),
                            loaded ? Markdown.count(turn.diskBytes()) : "failed"));
        }
        return Markdown.table(List.of("Engine", "Bytes on disk, both tables"), lines);
    }
}
