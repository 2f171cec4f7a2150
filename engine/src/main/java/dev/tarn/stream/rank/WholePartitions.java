package dev.tarn.stream.rank;

import dev.tarn.expression.Column;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.group.Regrouping;
import dev.tarn.stream.state.StateShape;
import dev.tarn.type.Type;
import java.util.List;

/// Any window functions, computed afresh for each partition that has changed.
public record WholePartitions(BatchWindow window) implements Regrouping.Outcome {
    @Override
    public List<Type> partialTypes() {
        return resultTypes();
    }

    @Override
    public List<Type> resultTypes() {
        return StateShape.concat(Column.typesOf(window.layout()), window.resultTypes());
    }

    @Override
    public boolean shrinks() {
        return false;
    }

    @Override
    public Grouped ofRows(Grouped rows, int groupCount) {
        return new Grouped(
                rows.groups(),
                Changes.columns(rows.rows(), 0, window.layout().size())
                        .beside(window.compute(rows)));
    }

    @Override
    public Grouped ofPartials(Grouped partials, int groupCount) {
        throw new AssertionError("a partition is never cut up");
    }

    @Override
    public Grouped results(Grouped partials) {
        return partials;
    }
}
