package dev.tarn.stream.compile;

import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.stream.flow.Outlet;
import dev.tarn.stream.flow.Stateless;
import dev.tarn.type.Type;
import java.util.List;
import java.util.Optional;

/// A stream while it is being planned: an outlet, and the steps without state that are still to
/// follow it. They are fused into one operator when something needs its rows.
///
/// @param updates whether rows can be retracted
record Changelog(Outlet outlet, List<Type> outletTypes, Flow steps, boolean updates, Facts facts) {
    static Changelog of(Outlet outlet, List<Column> layout, boolean updates, Facts facts) {
        return new Changelog(
                outlet, Column.typesOf(layout), Stateless.start(layout), updates, facts);
    }

    /// Those of the plan, and perhaps others that operators have needed.
    List<Column> columns() {
        return steps.layout().stream()
                .filter(column -> !facts.seen().equals(Optional.of(column)))
                .toList();
    }

    Changelog then(Flow more) {
        return new Changelog(outlet, outletTypes, more, updates, facts);
    }

    Changelog with(Facts other) {
        return new Changelog(outlet, outletTypes, steps, updates, other);
    }

    Changelog updating() {
        return new Changelog(outlet, outletTypes, steps, true, facts);
    }

    boolean hasSteps() {
        return !steps.pipelines().getFirst().steps().isEmpty();
    }
}
