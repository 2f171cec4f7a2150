package dev.tarn.stream.flow;

import dev.tarn.stream.change.Changes;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;

/// UNION ALL. Its rows end with the watermark that each met here.
public final class Merge extends Operator {
    private final int inputCount;

    public Merge(Workshop workshop, List<Input> inputs) {
        super(workshop, inputs.toArray(Input[]::new));
        inputCount = inputs.size();
    }

    @Override
    protected void consume() {
        for (int index = 0; index < inputCount; index++) {
            Inlet inlet = inlet(index);
            for (Batch batch : inlet.takeBatches()) {
                output.emit(
                        Changes.columns(batch, 0, inlet.input().width())
                                .append(List.of(LongVector.of(inlet.watermarksOf(batch)))));
            }
        }
    }
}
