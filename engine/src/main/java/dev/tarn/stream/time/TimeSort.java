package dev.tarn.stream.time;

import dev.tarn.execute.sort.RowSorter;
import dev.tarn.expression.Column;
import dev.tarn.plan.SortKey;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.vector.Batch;
import java.util.List;

/// Holds rows until the watermark has passed them, and gives them in order. Those with one time
/// come in one batch.
public final class TimeSort extends Operator {
    private final List<Column> layout;
    private final List<SortKey> order;
    private final Lifetime.Until lifetime;
    private final StateTable waiting;

    /// @param order if there is one, it starts with the time
    public TimeSort(
            Workshop workshop,
            Input input,
            List<Column> layout,
            Lifetime.Until lifetime,
            List<SortKey> order) {
        super(workshop, input);
        this.layout = layout;
        this.order = order;
        this.lifetime = lifetime;
        waiting = newState("waiting rows", StateShape.bag(List.of(), input.types()));
    }

    @Override
    protected void consume() {
        Batch rows = inlet(0).takeInTime(lifetime);
        schedule(waiting, waiting.add(rows), lifetime, rows);
    }

    @Override
    protected boolean release() {
        int[] slots = waiting.firstDue(now(lifetime.time()));
        if (slots.length == 0) {
            return false;
        }
        Batch rows = waiting.read(slots);
        waiting.remove(slots);
        output.emit(
                order.size() <= 1
                        ? rows
                        : rows.take(
                                RowSorter.sort(rows, layout, order, workshop.execution()).order()));
        return true;
    }
}
