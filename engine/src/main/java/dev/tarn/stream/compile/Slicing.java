package dev.tarn.stream.compile;

import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.StreamCall;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.state.StateShape;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Aggregates each batch by slices of time before its rows are repeated for their windows. No
/// window starts or ends within a slice, so only the slices' states have to be repeated (Li and
/// others, "No pane, no gain").
///
/// @param keys with the projections above `unnest` written out, as in `measures`
record Slicing(
        Plan.Unnest unnest,
        TimeWindows windows,
        List<Assignment> keys,
        List<Plan.Measure> measures) {
    /// Present if rows fall in several windows, and nothing but the grouping looks at which.
    static Optional<Slicing> of(Plan.Aggregate aggregate) {
        if (aggregate.input() instanceof Plan.Project project
                && Assignment.valuesOf(project.assignments()).stream()
                        .allMatch(Exprs::isDeterministic)) {
            Map<Column, Expr> definitions = Assignment.definitions(project.assignments());
            return of(
                    (Plan.Aggregate)
                            Plans.mapExpressions(
                                    new Plan.Aggregate(
                                            project.input(),
                                            aggregate.keys(),
                                            aggregate.measures()),
                                    value -> Exprs.substitute(value, definitions)));
        }
        if (!(aggregate.input() instanceof Plan.Unnest unnest
                        && unnest.array() instanceof Expr.Call call
                        && call.variant() instanceof TimeWindows windows)
                || windows.mostOfOneRow() == 1) {
            return Optional.empty();
        }
        Set<Column> window = Set.of(unnest.element());
        boolean fits =
                aggregate.keys().stream()
                                .allMatch(key ->
                                        Exprs.readsOnly(key.value(), window)
                                                || !Exprs.readsAny(key.value(), window))
                        && aggregate.measures().stream()
                                .map(Plan.Measure::call)
                                .allMatch(each ->
                                        !each.distinct()
                                                && each.function().algebra()
                                                        != AggregateFunction.Algebra.BY_ARRIVAL
                                                && !Exprs.columns(each.expressions())
                                                        .contains(unnest.element()))
                        && Plans.expressions(aggregate).stream()
                                .allMatch(value ->
                                        Exprs.isDeterministic(value)
                                                && !Exprs.anyMatch(
                                                        value, StreamCall.CURRENT_WATERMARK::is));
        return Optional.of(new Slicing(unnest, windows, aggregate.keys(), aggregate.measures()))
                .filter(_ -> fits);
    }

    /// The first row of each group and slice, with a column for each of `states`.
    Changelog slices(Changelog rows, Expr time, List<Column> states) {
        List<Expr> grouping =
                new ArrayList<>(
                        Assignment.valuesOf(keys).stream()
                                .filter(key -> !Exprs.readsAny(key, Set.of(unnest.element())))
                                .toList());
        grouping.add(Moments.sliceOf(Exprs.children(unnest.array()).getFirst(), windows));
        List<Column> layout = rows.steps().layout();
        Optional<Expr> mayBeLate =
                rows.facts()
                        .seen()
                        .filter(_ -> rows.facts().clockOf(time).isPresent())
                        .map(seen ->
                                new Expr.Compare(
                                        Comparison.LESS_OR_EQUAL,
                                        Moments.shifted(
                                                time, -Moments.MILLISECOND, IntegerType.BIGINT),
                                        seen.ref()));
        List<Type> types = StateShape.concat(Exprs.typesOf(grouping), StateShape.longs(1));
        Flow sliced =
                rows.steps()
                        .then(
                                Stream.concat(layout.stream(), states.stream()).toList(),
                                next -> {
                                    var groupKeys = new Projection(grouping, layout);
                                    Evaluator late =
                                            Evaluator.of(mayBeLate.orElse(Exprs.FALSE), layout);
                                    List<Projection> inputs =
                                            measures.stream()
                                                    .map(measure ->
                                                            new Projection(
                                                                    measure.call().expressions(),
                                                                    layout))
                                                    .toList();
                                    return batch -> {
                                        // A late row stays by itself, since the watermark that it
                                        // met decides which windows it is in.
                                        long[] apart = new long[batch.rowCount()];
                                        for (int row : late.select(batch)) {
                                            apart[row] = row + 1L;
                                        }
                                        Groups groups =
                                                Groups.of(
                                                        types,
                                                        groupKeys
                                                                .apply(batch)
                                                                .append(
                                                                        List.of(
                                                                                LongVector.of(
                                                                                        apart))));
                                        next.accept(
                                                batch.take(groups.firstRows())
                                                        .append(
                                                                IntStream.range(0, inputs.size())
                                                                        .mapToObj(index ->
                                                                                statesOf(
                                                                                        measures.get(
                                                                                                        index)
                                                                                                .call(),
                                                                                        inputs.get(
                                                                                                        index)
                                                                                                .apply(
                                                                                                        batch),
                                                                                        groups))
                                                                        .toList()));
                                    };
                                });
        return rows.then(sliced).with(rows.facts().withKeys(List.of()));
    }

    /// @param inputs the call's arguments, and then its filter
    private static FlatVector statesOf(AggregateCall call, Batch inputs, Groups groups) {
        int count = call.arguments().size();
        int[] passing = Vectors.trueRows(inputs.column(count));
        Accumulator states = call.function().newAccumulator();
        states.reserve(groups.count());
        states.add(
                Rows.take(groups.ofRow(), passing),
                Changes.columns(inputs, 0, count).filter(passing).columns());
        return states.states(0, groups.count());
    }
}
