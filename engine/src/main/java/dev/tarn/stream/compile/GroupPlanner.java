package dev.tarn.stream.compile;

import dev.tarn.dialect.Dialect;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.group.GroupAggregate;
import dev.tarn.stream.group.Measure;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Plans GROUP BY and DISTINCT.
record GroupPlanner(StreamPlanner planner) {
    Changelog aggregate(Plan.Aggregate plan) {
        Rules rules = planner.rules;
        if (Plans.isSorted(plan.input())
                && plan.measures().stream()
                        .anyMatch(measure ->
                                measure.call().function().algebra()
                                        == AggregateFunction.Algebra.BY_ARRIVAL)) {
            throw rules.refuse("an aggregate that follows the order of a subquery")
                    .withHint("put ORDER BY inside the aggregate");
        }
        Optional<Slicing> slicing = Slicing.of(plan).filter(_ -> !plan.keys().isEmpty());
        if (slicing.isPresent()) {
            return bySlices(slicing.get());
        }
        Changelog input =
                plan.input() instanceof Plan.Unnest unnest
                        ? new WindowPlanner(planner)
                                .unnest(unnest, Assignment.valuesOf(plan.keys()))
                        : planner.compile(plan.input());
        Changelog groups =
                group(
                        input,
                        plan.keys(),
                        plan.measures(),
                        plan.keys().isEmpty() && !rules.followsFlink());
        // To Flink even a DISTINCT updates its rows, so that not every sink can take them.
        return rules.followsFlink()
                        && rules.semantics().dialect() == Dialect.FLINK
                        && Closing.of(Assignment.valuesOf(plan.keys()), input.facts()).isEmpty()
                ? groups.updating()
                : groups;
    }

    Changelog distinct(Changelog input, List<Column> columns) {
        return group(input, Assignment.keepAll(columns), List.of(), /* keepsEmptyGroup= */ false);
    }

    private Changelog bySlices(Slicing slicing) {
        Plan.Unnest unnest = slicing.unnest();
        Changelog rows = planner.compile(unnest.input());
        List<Plan.Measure> measures = slicing.measures();
        if (!rows.updates()) {
            List<Column> states =
                    measures.stream()
                            .map(measure ->
                                    planner.wiring
                                            .ids()
                                            .create(
                                                    "state",
                                                    measure.call().function().state(),
                                                    true))
                            .toList();
            rows = slicing.slices(rows, WindowPlanner.timeOf(unnest.array()), states);
            measures =
                    IntStream.range(0, states.size())
                            .mapToObj(index ->
                                    new Plan.Measure(
                                            slicing.measures().get(index).column(),
                                            slicing.measures()
                                                    .get(index)
                                                    .call()
                                                    .merging(states.get(index).ref(), Exprs.TRUE)))
                            .toList();
        }
        return group(
                new WindowPlanner(planner).unnest(rows, unnest, List.of()),
                slicing.keys(),
                measures,
                /* keepsEmptyGroup= */ false);
    }

    private Changelog group(
            Changelog input,
            List<Assignment> keys,
            List<Plan.Measure> measures,
            boolean keepsEmptyGroup) {
        Optional<Closing> closing = Closing.of(Assignment.valuesOf(keys), input.facts());
        closing.ifPresent(this::check);
        List<Expr> read =
                measures.stream()
                        .flatMap(measure -> measure.call().expressions().stream())
                        .filter(value -> !value.equals(Exprs.TRUE))
                        .toList();
        List<Expr> arguments =
                measures.stream().flatMap(measure -> measure.call().arguments().stream()).toList();
        Prepared rows =
                planner.wiring.prepare(
                        input,
                        Assignment.valuesOf(keys),
                        Closing.withDue(
                                closing,
                                Stream.concat(arguments.stream(), read.stream()).toList()));
        List<Measure> calls =
                measures.stream()
                        .map(Plan.Measure::call)
                        .map(call ->
                                new Measure(
                                        call,
                                        call.arguments().stream().map(rows::positionOf).toList(),
                                        call.filter().equals(Exprs.TRUE)
                                                ? OptionalInt.empty()
                                                : OptionalInt.of(rows.positionOf(call.filter()))))
                        .toList();
        Lifetime lifetime =
                closing.map(window -> window.lifetimeIn(rows))
                        .orElse(keepsEmptyGroup ? Lifetime.Forever.KEPT : planner.rules.lifetime());
        var operator =
                planner.workshop.add(
                        new GroupAggregate(
                                planner.workshop,
                                rows.input(),
                                keys.size(),
                                calls,
                                lifetime,
                                keepsEmptyGroup));
        Facts facts = closing.isPresent() ? input.facts().after(keys).ofWindowsOnly() : Facts.NONE;
        List<Column> layout =
                Stream.concat(
                                keys.stream().map(Assignment::column),
                                measures.stream().map(Plan.Measure::column))
                        .toList();
        return Changelog.of(
                operator.output(),
                layout,
                operator.updates(),
                facts.withKeys(List.of(Set.copyOf(Assignment.columnsOf(keys)))));
    }

    private void check(Closing closing) {
        if (planner.rules.followsFlink()
                && closing.isByBounds()
                && closing.windows().rule() instanceof TimeWindows windows
                && windows.sizeMicros() % windows.slideMicros() != 0) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "the size of a HOP window must be a multiple of its slide");
        }
    }
}
