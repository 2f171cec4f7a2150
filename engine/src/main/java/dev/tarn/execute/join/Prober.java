package dev.tarn.execute.join;

import dev.tarn.execute.pipeline.Execution;
import dev.tarn.expression.Column;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.plan.JoinKeys;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// One worker's way to find the partners of streaming rows in a table.
final class Prober {
    /// Receives pairs that meet the whole condition: the streaming row and the held row of each.
    interface Pairs {
        void accept(int[] probeRows, int[] heldRows);
    }

    private final JoinTable table;
    private final Projection keys;
    private final Optional<Evaluator> residual;
    private final Execution execution;

    Prober(JoinTable table, JoinKeys condition, List<Column> probeLayout, Execution execution) {
        this.table = table;
        this.execution = execution;
        keys = new Projection(condition.leftValues(), probeLayout);
        List<Column> pairLayout =
                Stream.concat(probeLayout.stream(), table.layout().stream()).toList();
        residual =
                Optional.of(condition.residual())
                        .filter(rest -> !rest.equals(Exprs.TRUE))
                        .map(rest -> Evaluator.of(rest, pairLayout));
    }

    /// Gives every pair, in the order of the streaming rows, at most a batch at a time.
    void forEachPair(Batch probe, Pairs out) {
        forEachPair(probe, idsOf(probe), out);
    }

    /// For each streaming row, whether it has a partner.
    boolean[] haveMatch(Batch probe) {
        int[] ids = idsOf(probe);
        boolean[] matched = new boolean[ids.length];
        Pairs mark = (probeRows, _) -> Rows.mark(matched, probeRows);
        if (residual.isEmpty()) {
            Rows.mark(matched, KeyIndex.rowsFound(ids));
        } else if (table.hasUniqueKeys()) {
            forEachPair(probe, ids, mark);
        } else {
            // Each round tries a few candidates of each row, since one hit makes the others
            // needless.
            Buckets held = table.rowsByKey().orElseThrow();
            int tried = 0;
            for (int[] open = KeyIndex.rowsFound(ids);
                    open.length > 0;
                    open = stillOpen(open, matched, held, ids, tried)) {
                int quota = Math.max(1, execution.batchRows() / open.length);
                pairUp(probe, new Pairing(held, ids, open, tried, quota), mark);
                tried += quota;
            }
        }
        return matched;
    }

    /// Sets the flag of each held row that has a partner.
    void markHeld(Batch probe, boolean[] heldMatched) {
        int[] ids = idsOf(probe);
        if (residual.isPresent() || table.hasUniqueKeys()) {
            forEachPair(probe, ids, (_, heldRows) -> Rows.mark(heldMatched, heldRows));
        } else {
            markAll(
                    table.rowsByKey().orElseThrow(),
                    Rows.take(ids, KeyIndex.rowsFound(ids)),
                    heldMatched);
        }
    }

    private int[] idsOf(Batch probe) {
        Batch values = keys.apply(probe);
        return table.find(values);
    }

    private void forEachPair(Batch probe, int[] ids, Pairs out) {
        int[] found = KeyIndex.rowsFound(ids);
        if (table.hasUniqueKeys()) {
            check(probe, found, found.length == ids.length ? ids : Rows.take(ids, found), out);
        } else {
            pairUp(
                    probe,
                    new Pairing(table.rowsByKey().orElseThrow(), ids, found, 0, Integer.MAX_VALUE),
                    out);
        }
    }

    private static void markAll(Buckets held, int[] ids, boolean[] heldMatched) {
        for (int id : ids) {
            if (!heldMatched[held.rows()[held.starts()[id]]]) {
                for (int place = held.starts()[id]; place < held.starts()[id + 1]; place++) {
                    heldMatched[held.rows()[place]] = true;
                }
            }
        }
    }

    private static int[] stillOpen(
            int[] open, boolean[] matched, Buckets held, int[] ids, int tried) {
        int count = 0;
        for (int row : open) {
            open[count] = row;
            count += !matched[row] && held.sizeOf(ids[row]) > tried ? 1 : 0;
        }
        return Arrays.copyOf(open, count);
    }

    private void pairUp(Batch probe, Pairing pairs, Pairs out) {
        while (pairs.remaining() > 0) {
            int[] probeRows = new int[(int) Math.min(pairs.remaining(), execution.batchRows())];
            int[] heldRows = new int[probeRows.length];
            pairs.next(probeRows, heldRows);
            check(probe, probeRows, heldRows, out);
        }
    }

    private void check(Batch probe, int[] probeRows, int[] heldRows, Pairs out) {
        execution.cancellation().check();
        if (residual.isEmpty() || probeRows.length == 0) {
            out.accept(probeRows, heldRows);
            return;
        }
        Batch pairs = probe.take(probeRows).beside(table.take(heldRows));
        int[] passing = residual.get().select(pairs);
        out.accept(Rows.take(probeRows, passing), Rows.take(heldRows, passing));
    }
}
