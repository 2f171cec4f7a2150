package dev.tarn.stream.flow;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.Source;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Pipeline;
import dev.tarn.execute.pipeline.RowStream;
import dev.tarn.expression.Column;
import dev.tarn.vector.Batch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Gatherers;

/// Runs the steps of an ordinary pipeline over changes, in parallel where they are many.
public final class Stateless extends Operator {
    private static final int MOST_ROWS_ON_ONE_THREAD = 1 << 11;

    private final Flow steps;
    private final Optional<Quarantine> quarantine;

    /// @param steps one pipeline, whose source is not used
    public Stateless(Workshop workshop, Input input, Flow steps) {
        super(workshop, input);
        this.steps = steps;
        quarantine =
                input.updates()
                        ? Optional.of(new Quarantine(workshop, input.types(), steps))
                        : Optional.empty();
    }

    /// A flow to which steps can be added.
    public static Flow start(List<Column> layout) {
        return Flow.ofMorsels(layout, List.of());
    }

    public static Flow over(List<Batch> batches, Flow steps) {
        List<Morsel> morsels =
                batches.stream().<Morsel>map(batch -> out -> out.accept(batch)).toList();
        return new Flow(
                steps.layout(),
                List.of(
                        new Pipeline(
                                () -> Source.of(morsels), steps.pipelines().getFirst().steps())));
    }

    @Override
    protected void consume() {
        List<Batch> batches = inlet(0).takeBatches();
        Execution execution = workshop.execution();
        if (quarantine.isPresent()) {
            batches.stream()
                    .gather(Gatherers.windowFixed(2 * execution.threads()))
                    .forEachOrdered(some -> quarantine.get().run(some).forEach(output::emit));
        } else if (batches.stream().mapToLong(Batch::rowCount).sum() <= MOST_ROWS_ON_ONE_THREAD) {
            execution
                    .onOneThread()
                    .inOrder(over(batches, steps), Batch::loaded)
                    .forEach(output::emit);
        } else {
            try (var rows = new RowStream(execution, _ -> over(batches, steps))) {
                for (Optional<Batch> next = rows.next(); next.isPresent(); next = rows.next()) {
                    output.emit(next.get());
                }
            }
        }
    }

    @Override
    protected boolean release() {
        quarantine.ifPresent(Quarantine::settle);
        return false;
    }
}
