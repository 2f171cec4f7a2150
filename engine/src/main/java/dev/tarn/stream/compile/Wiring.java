package dev.tarn.stream.compile;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.expression.ColumnIds;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.StreamCall;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Merge;
import dev.tarn.stream.flow.Stateless;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.join.Unrepeatable;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/// Adds steps without state to streams, and readies streams for operators.
record Wiring(Workshop workshop, ColumnIds ids) {
    Changelog filter(Changelog rows, Expr predicate) {
        Changelog input = withSeenFor(rows, List.of(predicate));
        Expr test = readingSeen(predicate, input);
        return input.updates() && !Exprs.isDeterministic(test)
                ? remembered(input, input.facts(), (flow, _) -> flow.filter(test))
                : input.then(input.steps().filter(test));
    }

    Changelog project(Changelog rows, List<Assignment> given) {
        Changelog input = withSeenFor(rows, Assignment.valuesOf(given));
        List<Assignment> assignments =
                given.stream().map(each -> each.map(value -> readingSeen(value, input))).toList();
        Facts facts = input.facts().after(assignments);
        if (input.updates()
                && !Assignment.valuesOf(assignments).stream().allMatch(Exprs::isDeterministic)) {
            return remembered(
                    input,
                    facts,
                    (flow, number) -> computing(flow, assignments, Optional.of(number)));
        }
        return input.then(computing(input.steps(), assignments, facts.seen())).with(facts);
    }

    Changelog extend(Changelog rows, List<Assignment> more) {
        return project(
                rows,
                Stream.concat(Assignment.keepAll(rows.columns()).stream(), more.stream()).toList());
    }

    /// Gives each of `first` a column, in their order, and then those of `others` that are still
    /// without.
    Prepared prepare(Changelog rows, List<Expr> first, List<Expr> others) {
        List<Expr> values =
                Stream.concat(
                                first.stream(),
                                others.stream().distinct().filter(value -> !first.contains(value)))
                        .toList();
        List<Assignment> assignments = new ArrayList<>();
        for (Expr value : values) {
            boolean keeps =
                    value instanceof Expr.Ref && values.indexOf(value) == assignments.size();
            assignments.add(
                    new Assignment(
                            keeps ? ((Expr.Ref) value).column() : ids.create("value", value),
                            value));
        }
        Changelog ready = settle(project(rows, assignments));
        List<Column> layout = Assignment.columnsOf(assignments);
        OptionalInt seen =
                ready.facts().seen().isPresent()
                        ? OptionalInt.of(layout.size())
                        : OptionalInt.empty();
        return new Prepared(
                new Input(ready.outlet(), Column.typesOf(layout), seen, ready.updates()),
                layout,
                values,
                ready.facts().withSeen(Optional.empty()));
    }

    Prepared prepare(Changelog rows, List<Column> columns) {
        return prepare(rows, Exprs.refs(columns), List.of());
    }

    /// With its steps in an operator, so that several can read it and the work is done once.
    Changelog settle(Changelog rows) {
        if (!rows.hasSteps()) {
            return rows;
        }
        var input =
                new Input(rows.outlet(), rows.outletTypes(), OptionalInt.empty(), rows.updates());
        return Changelog.of(
                workshop.add(new Stateless(workshop, input, rows.steps())).output(),
                rows.steps().layout(),
                rows.updates(),
                rows.facts());
    }

    /// The rows of all the inputs, under these columns.
    Changelog merge(List<Prepared> inputs, List<Column> columns, Facts facts) {
        Column seen = ids.create("watermark", IntegerType.BIGINT, false);
        var merge =
                workshop.add(new Merge(workshop, inputs.stream().map(Prepared::input).toList()));
        return Changelog.of(
                merge.output(),
                Stream.concat(columns.stream(), Stream.of(seen)).toList(),
                inputs.stream().anyMatch(each -> each.input().updates()),
                facts.withSeen(Optional.of(seen)));
    }

    private static Flow computing(
            Flow flow, List<Assignment> assignments, Optional<Column> carried) {
        List<Assignment> all =
                Stream.concat(assignments.stream(), carried.map(Assignment::keep).stream())
                        .toList();
        return all.stream().allMatch(Assignment::isKept)
                ? flow.select(Assignment.columnsOf(all))
                : flow.project(Assignment.columnsOf(all), Assignment.valuesOf(all));
    }

    private Changelog remembered(Changelog rows, Facts facts, BiFunction<Flow, Column, Flow> step) {
        Prepared input = prepare(rows, rows.columns());
        Column number = ids.create("row", IntegerType.BIGINT, false);
        Flow steps = step.apply(Stateless.start(input.plus(List.of(number))), number);
        var operator = workshop.add(new Unrepeatable(workshop, input.input(), steps));
        return Changelog.of(
                operator.output(),
                steps.layout().subList(0, steps.layout().size() - 1),
                true,
                facts.withSeen(Optional.empty()));
    }

    private Changelog withSeenFor(Changelog rows, List<Expr> values) {
        if (values.stream()
                .noneMatch(value -> Exprs.anyMatch(value, StreamCall.CURRENT_WATERMARK::is))) {
            return rows;
        }
        if (rows.updates()) {
            throw SqlError.unsupported("CURRENT_WATERMARK of rows that can be updated");
        }
        return rows.facts().seen().isPresent()
                ? rows
                : merge(List.of(prepare(rows, rows.columns())), rows.columns(), rows.facts());
    }

    private static Expr readingSeen(Expr value, Changelog rows) {
        if (!(value instanceof Expr.Call call && StreamCall.CURRENT_WATERMARK.is(call))) {
            return Exprs.mapChildren(value, child -> readingSeen(child, rows));
        }
        if (!rows.facts().clockOf(call.arguments().getFirst()).equals(Optional.of(Time.EVENT))) {
            throw SqlError.at(
                    call.span(),
                    ErrorCode.INVALID_ARGUMENT,
                    "CURRENT_WATERMARK needs a column that has a WATERMARK");
        }
        Expr seen = rows.facts().seen().orElseThrow().ref();
        Expr isStart =
                new Expr.Compare(Comparison.EQUAL, seen, new Expr.Literal(Value.of(Time.START)));
        return Expr.Case.of(
                isStart, Expr.Literal.nullOf(call.type()), Moments.shifted(seen, 0, call.type()));
    }
}
