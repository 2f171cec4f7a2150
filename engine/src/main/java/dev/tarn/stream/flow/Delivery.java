package dev.tarn.stream.flow;

import dev.tarn.vector.Batch;
import java.util.function.Consumer;

/// The end of a dataflow, which hands its changes to whoever keeps or shows them.
public final class Delivery extends Operator {
    private final Consumer<Batch> receiver;
    private long rowCount;

    public Delivery(Workshop workshop, Input input, Consumer<Batch> receiver) {
        super(workshop, input);
        this.receiver = receiver;
    }

    public long rowCount() {
        return rowCount;
    }

    @Override
    protected void consume() {
        Batch changes = inlet(0).take();
        rowCount += changes.rowCount();
        receiver.accept(changes);
    }
}
