package dev.tarn.stream.result;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.Multiset;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.vector.Batch;
import java.util.Arrays;

/// Adds up a result's changes into its rows.
final class NetRows extends Operator {
    private final Multiset rows;
    private final boolean givesRowsAtEnd;

    /// @param table of the shape that [#shapeOf] gives
    NetRows(Workshop workshop, Input input, StateTable table, boolean givesRowsAtEnd) {
        super(workshop, input);
        this.givesRowsAtEnd = givesRowsAtEnd;
        rows = new Multiset(use(table));
    }

    /// Keyed by the first column, so that a view's stored rows are in the order of that.
    static StateShape shapeOf(Input input) {
        return Multiset.shape(input.types(), 1, 0);
    }

    @Override
    protected void consume() {
        int[] slots = rows.update(inlet(0).take()).slots();
        if (givesRowsAtEnd) {
            int[] kept =
                    Arrays.stream(slots)
                            .filter(slot -> rows.table().longAt(rows.countColumn(), slot) > 0)
                            .toArray();
            rows.table().setDue(kept, new long[kept.length]);
        }
    }

    @Override
    protected boolean release() {
        int[] slots =
                givesRowsAtEnd && watermark() == Time.END
                        ? rows.table().anyDue(Time.END)
                        : new int[0];
        if (slots.length > 0) {
            Batch counted = rows.read(slots, 0);
            rows.table().remove(slots);
            output.emit(Changes.unweighted(counted.take(Changes.copies(counted))));
        }
        return slots.length > 0;
    }
}
