package dev.tarn.stream.rank;

import dev.tarn.plan.Plan;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;

/// LIMIT without an order, over rows that are never retracted. Its stream ends with its last row.
public final class FirstRows extends Operator {
    private final Plan.Limit limit;
    private final StateTable counter;

    public FirstRows(Workshop workshop, Input input, Plan.Limit limit) {
        super(workshop, input);
        this.limit = limit;
        counter = newState("limit", StateShape.map(List.of(), StateShape.longs(1)));
    }

    @Override
    protected void consume() {
        Batch rows = inlet(0).take();
        int slot = slot();
        long seen = counter.longAt(0, slot);
        counter.setLong(0, slot, seen + rows.rowCount());
        output.emit(
                rows.slice(
                        Math.clamp(limit.offset() - seen, 0, rows.rowCount()),
                        Math.clamp(limit.end() - seen, 0, rows.rowCount())));
    }

    @Override
    protected long outputWatermark() {
        return counter.longAt(0, slot()) >= limit.end() ? Time.END : watermark();
    }

    private int slot() {
        Batch zero = Batch.of(1, List.of(LongVector.of(0)));
        int slot = counter.findEach(zero)[0];
        return slot == StateTable.MISSING ? counter.add(zero)[0] : slot;
    }
}
