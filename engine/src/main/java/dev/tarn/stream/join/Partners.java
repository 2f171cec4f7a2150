package dev.tarn.stream.join;

import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Rows;
import java.util.function.Consumer;

/// Finds the partners that some rows have among those of a side, a batch of pairs at a time.
record Partners(JoinRule rule, JoinSide side, boolean sideIsRight, Workshop workshop) {
    /// @param rows which of the probing rows each pair has
    /// @param both the left row's columns, and then the right one's
    record Pairs(int[] rows, int[] slots, Batch both) {}

    void find(Batch probes, Consumer<Pairs> receiver) {
        if (probes.rowCount() == 0 || side.table.isEmpty()) {
            return;
        }
        Groups keys = Groups.of(rule.keyTypes(), probes);
        Buckets candidates = side.table.find(probes.take(keys.firstRows()));
        Evaluator test = rule.test();
        var rows = new Ints();
        var slots = new Ints();
        for (int row = 0; row < probes.rowCount(); row++) {
            int key = keys.ofRow()[row];
            for (int index = candidates.starts()[key];
                    index < candidates.starts()[key + 1];
                    index++) {
                int slot = candidates.rows()[index];
                if (side.count(slot) > 0) {
                    rows.add(row);
                    slots.add(slot);
                }
                if (rows.size() == workshop.execution().batchRows()) {
                    receiver.accept(tested(probes, rows.drain(), slots.drain(), test));
                }
            }
        }
        if (rows.size() > 0) {
            receiver.accept(tested(probes, rows.drain(), slots.drain(), test));
        }
    }

    private Pairs tested(Batch probes, int[] rows, int[] slots, Evaluator test) {
        workshop.execution().cancellation().check();
        Batch own = Batch.of(probes.rowCount(), probes.columns()).take(rows);
        Batch other = side.lazily(slots);
        Batch both = sideIsRight ? own.beside(other) : other.beside(own);
        if (rule.residual().equals(Exprs.TRUE)) {
            return new Pairs(rows, slots, both);
        }
        int[] passing = test.select(both);
        return new Pairs(Rows.take(rows, passing), Rows.take(slots, passing), both.filter(passing));
    }
}
