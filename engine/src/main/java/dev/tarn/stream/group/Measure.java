package dev.tarn.stream.group;

import dev.tarn.function.AggregateFunction;
import dev.tarn.plan.AggregateCall;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.vector.Vectors;
import java.util.List;
import java.util.OptionalInt;

/// An aggregate, with the positions of what it reads.
public record Measure(AggregateCall call, List<Integer> arguments, OptionalInt filter) {
    /// What measures that see the same values have in common.
    record Values(List<Integer> arguments, OptionalInt filter, boolean distinct) {}

    Values values() {
        return new Values(arguments, filter, call.distinct());
    }

    AggregateFunction function() {
        return call.function();
    }

    /// Its arguments, in the rows that pass its filter.
    Grouped argumentsIn(Grouped changes) {
        var values = new Grouped(changes.groups(), Changes.columns(changes.rows(), arguments));
        return filter.isEmpty()
                ? values
                : values.take(Vectors.trueRows(changes.rows().column(filter.getAsInt())));
    }
}
