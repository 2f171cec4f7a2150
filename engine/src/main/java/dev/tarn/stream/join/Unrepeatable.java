package dev.tarn.stream.join;

import dev.tarn.execute.pipeline.Flow;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Stateless;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// Runs steps that are not deterministic over rows that can be retracted.
public final class Unrepeatable extends Operator {
    private final Flow steps;
    private final Recall recall;

    /// @param steps pass on a last column, which numbers the rows
    public Unrepeatable(Workshop workshop, Input input, Flow steps) {
        super(workshop, input);
        this.steps = steps;
        recall =
                new Recall(
                        this, input.types(), steps.types().subList(0, steps.layout().size() - 1));
    }

    @Override
    protected void consume() {
        output.emit(recall.apply(inlet(0).take(), this::compute));
    }

    private Grouped compute(Batch rows) {
        Batch numbered =
                rows.append(List.of(LongVector.of(LongStream.range(0, rows.rowCount()).toArray())));
        Batch results =
                Changes.concat(
                        steps.types(),
                        workshop.execution()
                                .onOneThread()
                                .inOrder(Stateless.over(List.of(numbered), steps), Batch::loaded));
        int last = results.columnCount() - 1;
        return new Grouped(
                Arrays.stream(Changes.longs(results.column(last)))
                        .mapToInt(Math::toIntExact)
                        .toArray(),
                Changes.columns(results, 0, last));
    }
}
