package dev.tarn.stream.compile;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.window.Sessions;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.time.SessionWindows;
import dev.tarn.type.Layout;
import dev.tarn.type.TimestampType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Plans the steps that repeat rows: UNNEST, and the functions that give rows their windows.
record WindowPlanner(StreamPlanner planner) {
    /// @param groupKeys those of the GROUP BY straight above, if there is one
    Changelog unnest(Plan.Unnest unnest, List<Expr> groupKeys) {
        return unnest(planner.compile(unnest.input()), unnest, groupKeys);
    }

    /// The time that a window function was given, before it was made a reading of the clocks.
    static Expr timeOf(Expr windows) {
        Expr reading = Exprs.children(windows).getFirst();
        return reading instanceof Expr.Call cast && cast.name().equals(Expr.Call.CAST)
                ? cast.arguments().getFirst()
                : reading;
    }

    Changelog unnest(Changelog input, Plan.Unnest unnest, List<Expr> groupKeys) {
        if (!(unnest.array() instanceof Expr.Call call
                && (call.variant() instanceof TimeWindows || call.variant() instanceof Sessions))) {
            return repeat(input, unnest, 1);
        }
        Expr reading = call.arguments().getFirst();
        Expr time = timeOf(call);
        Optional<Time> clock = input.facts().clockOf(time);
        if (clock.isEmpty()
                && (planner.rules.followsFlink()
                        || (call.variant() instanceof Sessions
                                && planner.rules.purpose() != Rules.Purpose.BATCH))) {
            throw planner.rules.purpose() == Rules.Purpose.VIEW
                    ? planner.rules.refuse("a SESSION window")
                    : SqlError.at(
                            call.span(),
                            ErrorCode.INVALID_ARGUMENT,
                            "a window over a stream needs a column that has a WATERMARK, or"
                                    + " PROCTIME()");
        }
        var windows =
                new Timing.Windows(
                        unnest.element(),
                        call.variant(),
                        clock.orElse(Time.EVENT),
                        ((TimestampType) time.type()).zone());
        var whole = new Timing.OfWindow(windows, Timing.Part.WHOLE);
        if (call.variant() instanceof TimeWindows fixed) {
            Changelog rows = repeat(input, unnest, fixed.mostOfOneRow());
            return clock.isPresent() ? rows.with(rows.facts().with(unnest.element(), whole)) : rows;
        }
        var sessions = (Sessions) call.variant();
        List<Expr> keys =
                sessions.takesGroupKeys()
                        ? groupKeys.stream()
                                .filter(key -> !Exprs.readsAny(key, Set.of(unnest.element())))
                                .toList()
                        : call.arguments().subList(1, call.arguments().size());
        Changelog rows = sessions(input, keys, time, reading, sessions, windows);
        return rows.with(Facts.NONE.with(unnest.element(), whole));
    }

    /// @param reading of a clock, at `time`
    private Changelog sessions(
            Changelog input,
            List<Expr> keys,
            Expr time,
            Expr reading,
            Sessions rule,
            Timing.Windows windows) {
        if (input.updates() && !planner.rules.followsFlink()) {
            throw planner.rules.refuse("a SESSION window of rows that can be updated");
        }
        if (time.type().layout() != Layout.LONG) {
            throw planner.rules.refuse("a SESSION window of nanoseconds");
        }
        Expr known = new Expr.Not(new Expr.IsNull(time));
        Prepared rows =
                planner.wiring.prepare(
                        planner.wiring.filter(input, known),
                        Stream.concat(keys.stream(), Stream.of(time)).toList(),
                        Exprs.refs(input.columns()));
        var operator =
                planner.workshop.add(
                        new SessionWindows(
                                planner.workshop,
                                rows.input(),
                                keys.size(),
                                rule.gapMicros(),
                                windows.clock()));
        List<Column> bounds =
                Stream.of("start", "end")
                        .map(name -> planner.wiring.ids().create(name, time.type(), false))
                        .toList();
        List<Expr> readings =
                bounds.stream()
                        .map(bound ->
                                reading.equals(time)
                                        ? bound.ref()
                                        : Exprs.mapChildren(reading, _ -> bound.ref()))
                        .toList();
        return planner.wiring.extend(
                Changelog.of(operator.output(), rows.plus(bounds), false, Facts.NONE),
                List.of(
                        new Assignment(
                                windows.column(),
                                Moments.window(readings.get(0), readings.get(1)))));
    }

    /// @param copies about how often a row is repeated
    private Changelog repeat(Changelog input, Plan.Unnest unnest, long copies) {
        int batchRows = planner.workshop.execution().batchRows();
        Changelog rows = input;
        Expr array = unnest.array();
        if (!Exprs.isDeterministic(array)) {
            var drawn = new Assignment(planner.wiring.ids().create("array", array), array);
            rows = planner.wiring.extend(input, List.of(drawn));
            array = drawn.column().ref();
        }
        Flow few = rows.steps().inBatchesOf(Math.clamp(batchRows / copies, 1, batchRows));
        return rows.then(few.unnest(array, unnest.element(), batchRows))
                .with(rows.facts().withKeys(List.of()));
    }
}
