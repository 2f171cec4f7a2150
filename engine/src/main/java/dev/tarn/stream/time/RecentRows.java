package dev.tarn.stream.time;

import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.rank.BatchWindow;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vectors;
import java.util.List;

/// Window functions that read only a few of a partition's earlier rows, for rows that come in
/// order. Rows have the keys first and then their time, and get a column for each call.
public final class RecentRows extends Operator {
    private final List<Type> keyTypes;
    private final BatchWindow window;
    private final List<Need> needs;
    private final Lifetime lifetime;
    private final StateTable history;

    public RecentRows(
            Workshop workshop,
            Input input,
            int keyCount,
            BatchWindow window,
            List<Need> needs,
            Lifetime lifetime) {
        super(workshop, input);
        this.window = window;
        this.needs = needs;
        this.lifetime = lifetime;
        keyTypes = input.types().subList(0, keyCount);
        history = newState("recent rows", new StateShape(input.types(), keyCount, 0));
    }

    @Override
    protected void consume() {
        Batch rows = inlet(0).take();
        Groups groups = Groups.of(keyTypes, rows);
        Buckets found = history.find(rows.take(groups.firstRows()));
        int oldCount = found.rows().length;
        Grouped all =
                Grouped.concat(
                        inlet(0).input().types(),
                        List.of(
                                Grouped.of(found, history.read(found.rows())),
                                new Grouped(groups.ofRow(), rows)));
        Batch results = window.compute(all).slice(oldCount, all.size());

        boolean[] isNeeded = new boolean[all.size()];
        Buckets partitions = Buckets.of(all.groups(), groups.count());
        needs.forEach(need -> mark(need, all.rows(), partitions, isNeeded));
        history.remove(Rows.take(found.rows(), Changes.where(oldCount, row -> !isNeeded[row])));
        Batch kept = rows.filter(Changes.where(rows.rowCount(), row -> isNeeded[oldCount + row]));
        schedule(history, history.add(kept), lifetime, kept);
        output.emit(rows.beside(results));
    }

    @Override
    protected boolean release() {
        return expire(history, lifetime);
    }

    private void mark(Need need, Batch rows, Buckets partitions, boolean[] isNeeded) {
        long[] times = Changes.longs(rows.column(keyTypes.size()));
        Nulls absent =
                need instanceof Need.Few few && few.present().isPresent()
                        ? Vectors.nullsOf(
                                Evaluator.of(few.present().get(), window.layout()).evaluate(rows))
                        : Nulls.NONE;
        for (int partition = 0; partition < partitions.starts().length - 1; partition++) {
            int start = partitions.starts()[partition];
            int end = partitions.starts()[partition + 1];
            long counted = 0;
            for (int step = 0; step < end - start; step++) {
                int row =
                        partitions
                                .rows()[
                                need instanceof Need.Few few && !few.fromEnd()
                                        ? start + step
                                        : end - 1 - step];
                isNeeded[row] |=
                        switch (need) {
                            case Need.Few few -> !absent.isNull(row) && counted++ < few.count();
                            case Need.Recent(long micros) ->
                                    times[row] >= times[partitions.rows()[end - 1]] - micros;
                        };
            }
        }
    }
}
