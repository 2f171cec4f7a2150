package dev.tarn.stream.flow;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.Source;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Pipeline;
import dev.tarn.execute.pipeline.RowStream;
import dev.tarn.expression.Column;
import dev.tarn.vector.Batch;
import java.util.List;
import java.util.Optional;

/// Runs the steps of an ordinary pipeline over changes, in parallel where they are many.
public final class Stateless extends Operator {
    private static final int MOST_ROWS_ON_ONE_THREAD = 1 << 11;

    private final Flow steps;

    /// @param steps one pipeline, whose source is not used
    public Stateless(Workshop workshop, Input input, Flow steps) {
        super(workshop, input);
        this.steps = steps;
    }

    /// A flow to which steps can be added.
    public static Flow start(List<Column> layout) {
        return Flow.ofMorsels(layout, List.of());
    }

    public static Flow over(List<Batch> batches, Flow steps) {
        // Several readers may share a batch, and each remembers in it the columns that it has read.
        List<Morsel> morsels =
                batches.stream().<Morsel>map(batch -> out -> out.accept(batch.loaded())).toList();
        return new Flow(
                steps.layout(),
                List.of(
                        new Pipeline(
                                () -> Source.of(morsels), steps.pipelines().getFirst().steps())));
    }

    @Override
    protected void consume() {
        List<Batch> batches = inlet(0).takeBatches();
        Flow flow = over(batches, steps);
        if (batches.stream().mapToLong(Batch::rowCount).sum() <= MOST_ROWS_ON_ONE_THREAD) {
            workshop.execution().onOneThread().inOrder(flow, Batch::loaded).forEach(output::emit);
            return;
        }
        try (var rows = new RowStream(workshop.execution(), _ -> flow)) {
            for (Optional<Batch> next = rows.next(); next.isPresent(); next = rows.next()) {
                output.emit(next.get());
            }
        }
    }
}
