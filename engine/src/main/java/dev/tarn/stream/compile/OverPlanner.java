package dev.tarn.stream.compile;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.aggregate.Counts;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Frame;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.WindowFunction;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.group.Regrouping;
import dev.tarn.stream.rank.BatchWindow;
import dev.tarn.stream.rank.WholePartitions;
import dev.tarn.stream.time.Need;
import dev.tarn.stream.time.RecentRows;
import dev.tarn.stream.time.RunningTotals;
import dev.tarn.stream.time.TimeSort;
import dev.tarn.type.IntegerType;
import dev.tarn.type.IntervalType;
import dev.tarn.type.Layout;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// Plans window functions that are no top-N. Along time they give each row once. In any other order
/// a change computes its partition again.
record OverPlanner(StreamPlanner planner) {
    private static final long MOST_DAYS = 1_000_000;
    private static final Frame UP_TO_THE_ROW =
            new Frame(new Frame.Unbounded(), new Frame.RowOffset(0));

    Changelog over(Plan.Window window, Changelog input) {
        if (!Plans.expressions(window).stream().allMatch(Exprs::isDeterministic)) {
            throw planner.rules.refuse("a window function of values that are not deterministic");
        }
        Optional<Closing> closing = Closing.of(window.partitionBy(), input.facts());
        boolean alongTime =
                closing.isEmpty()
                        && !input.updates()
                        && !window.orderBy().isEmpty()
                        && !window.orderBy().getFirst().descending()
                        && input.facts().clockOf(window.orderBy().getFirst().value()).isPresent();
        List<Plan.WindowCall> calls =
                window.calls().stream().map(OverPlanner::asAggregate).toList();
        if (alongTime
                && calls.stream()
                        .allMatch(call -> isRunning(call) || needOf(call.function()).isPresent())) {
            return alongTime(window, calls, input);
        }
        if (planner.rules.followsFlink()
                && !window.orderBy().isEmpty()
                && calls.stream()
                        .anyMatch(call ->
                                call.function() instanceof WindowFunction.Framed framed
                                        && !endsByCurrentRow(framed.frame()))) {
            throw SqlError.of(
                    ErrorCode.INVALID_WINDOW, "a frame over a stream cannot reach FOLLOWING rows");
        }
        Prepared rows =
                planner.wiring.prepare(
                        input,
                        window.partitionBy(),
                        Closing.withDue(closing, Exprs.refs(input.columns())));
        var outcome =
                new WholePartitions(
                        new BatchWindow(
                                planner.workshop, rows.layout(), window.orderBy(), window.calls()));
        Lifetime lifetime =
                closing.map(each -> each.lifetimeIn(rows)).orElseGet(planner.rules::lifetime);
        var operator =
                planner.workshop.add(
                        new Regrouping(
                                planner.workshop,
                                rows.input(),
                                window.partitionBy().size(),
                                outcome,
                                lifetime));
        return Changelog.of(
                operator.output(),
                rows.plus(columnsOf(calls)),
                closing.isEmpty(),
                closing.isPresent()
                        ? rows.facts().ofWindowsOnly()
                        : Facts.NONE.withKeys(rows.facts().keys()));
    }

    private Changelog alongTime(Plan.Window window, List<Plan.WindowCall> calls, Changelog input) {
        Expr time = window.orderBy().getFirst().value();
        Time clock = input.facts().clockOf(time).orElseThrow();
        List<Plan.WindowCall> running =
                calls.stream()
                        .filter(OverPlanner::isRunning)
                        .map(call -> clock == Time.PROCESSING ? withoutTies(call) : call)
                        .toList();
        List<Plan.WindowCall> recent = calls.stream().filter(call -> !isRunning(call)).toList();
        List<Need> needs =
                recent.stream().map(call -> needOf(call.function()).orElseThrow()).toList();
        OptionalLong reach = reachOf(needs);
        // As in Flink, only a frame with a start takes a row from behind the watermark.
        long grace =
                calls.stream().allMatch(OverPlanner::hasStart)
                        ? reach.orElse(TimeSort.ANY_DELAY)
                        : 0;
        Changelog rows =
                new RankPlanner(planner)
                        .inTime(input, window.orderBy(), window.partitionBy(), grace);
        if (!running.isEmpty()) {
            rows = runningTotals(window, running, rows);
        }
        if (recent.isEmpty()) {
            return rows;
        }
        Optional<Expr> due =
                reach.stream()
                        .mapToObj(micros ->
                                Moments.shifted(
                                        time,
                                        micros + grace + Moments.MILLISECOND,
                                        IntegerType.BIGINT))
                        .findAny();
        Prepared ready = prepare(window, rows, due);
        var operator =
                new RecentRows(
                        planner.workshop,
                        ready.input(),
                        window.partitionBy().size(),
                        new BatchWindow(planner.workshop, ready.layout(), window.orderBy(), recent),
                        needs,
                        due.<Lifetime>map(moment ->
                                        new Lifetime.Until(ready.positionOf(moment), clock))
                                .orElseGet(planner.rules::lifetime));
        return withResults(operator, ready, recent);
    }

    private Changelog runningTotals(
            Plan.Window window, List<Plan.WindowCall> calls, Changelog rows) {
        Prepared ready = prepare(window, rows, Optional.empty());
        var operator =
                new RunningTotals(
                        planner.workshop,
                        ready.input(),
                        window.partitionBy().size(),
                        new BatchWindow(planner.workshop, ready.layout(), window.orderBy(), calls),
                        planner.rules.lifetime());
        return withResults(operator, ready, calls);
    }

    /// With the partition's keys first, and then the time.
    private Prepared prepare(Plan.Window window, Changelog rows, Optional<Expr> due) {
        return planner.wiring.prepare(
                rows,
                Stream.concat(
                                window.partitionBy().stream(),
                                Stream.of(window.orderBy().getFirst().value()))
                        .toList(),
                Stream.concat(Exprs.refs(rows.columns()).stream(), due.stream()).toList());
    }

    private Changelog withResults(Operator operator, Prepared input, List<Plan.WindowCall> calls) {
        return Changelog.of(
                planner.workshop.add(operator).output(),
                input.plus(columnsOf(calls)),
                false,
                input.facts());
    }

    /// How far back in time the calls look, if they all go by time.
    private static OptionalLong reachOf(List<Need> needs) {
        return needs.stream().allMatch(Need.Recent.class::isInstance)
                ? needs.stream().mapToLong(need -> ((Need.Recent) need).micros()).max()
                : OptionalLong.empty();
    }

    /// Rows that come at one reading of the clock still come one after the other.
    private static Plan.WindowCall withoutTies(Plan.WindowCall running) {
        return new Plan.WindowCall(
                running.column(),
                new WindowFunction.Framed(
                        ((WindowFunction.Framed) running.function()).aggregate(), UP_TO_THE_ROW));
    }

    private static boolean hasStart(Plan.WindowCall call) {
        return switch (call.function()) {
            case WindowFunction.Framed framed ->
                    !(framed.frame().start() instanceof Frame.Unbounded);
            case WindowFunction.Nth nth -> !(nth.frame().start() instanceof Frame.Unbounded);
            default -> false;
        };
    }

    /// A row's number is the count of the rows up to it.
    private static Plan.WindowCall asAggregate(Plan.WindowCall call) {
        if (call.function() != WindowFunction.Ranking.ROW_NUMBER) {
            return call;
        }
        var count =
                new AggregateCall(
                        "count",
                        "rows",
                        Counts.of(List.of()),
                        List.of(),
                        false,
                        Exprs.TRUE,
                        new Span(0, 0));
        return new Plan.WindowCall(call.column(), new WindowFunction.Framed(count, UP_TO_THE_ROW));
    }

    private static boolean isRunning(Plan.WindowCall call) {
        return call.function() instanceof WindowFunction.Framed(_, Frame frame)
                && frame.start() instanceof Frame.Unbounded
                && isCurrentRow(frame.end());
    }

    private static Optional<Need> needOf(WindowFunction function) {
        return switch (function) {
            case WindowFunction.Framed framed -> needOf(framed.frame());
            case WindowFunction.Shift shift when !shift.forward() ->
                    few(shift.distance(), /* fromEnd= */ true, shift.ignoreNulls(), shift.value());
            case WindowFunction.Nth nth
                    when nth.frame().start() instanceof Frame.Unbounded
                            && isCurrentRow(nth.frame().end()) ->
                    few(nth.position(), nth.fromEnd(), nth.ignoreNulls(), nth.value());
            case WindowFunction.Nth nth -> needOf(nth.frame());
            default -> Optional.empty();
        };
    }

    private static Optional<Need> few(
            Expr count, boolean fromEnd, boolean ignoresNulls, Expr value) {
        return count instanceof Expr.Literal(Value constant)
                        && constant.content() instanceof Long rows
                        && rows >= 0
                ? Optional.of(
                        new Need.Few(rows, fromEnd, Optional.of(value).filter(_ -> ignoresNulls)))
                : Optional.empty();
    }

    private static Optional<Need> needOf(Frame frame) {
        if (!endsByCurrentRow(frame)) {
            return Optional.empty();
        }
        return switch (frame.start()) {
            case Frame.RowOffset(long rows) ->
                    Optional.of(new Need.Few(Math.max(0, -rows), true, Optional.empty()));
            case Frame.GroupOffset(long groups) when groups == 0 -> Optional.of(new Need.Recent(0));
            case Frame.ValueLimit limit ->
                    distanceOf(limit).stream()
                            .<Need>mapToObj(distance -> new Need.Recent(Math.max(0, -distance)))
                            .findAny();
            default -> Optional.empty();
        };
    }

    private static boolean endsByCurrentRow(Frame frame) {
        return switch (frame.end()) {
            case Frame.Unbounded _ -> false;
            case Frame.RowOffset(long rows) -> rows <= 0;
            case Frame.GroupOffset(long groups) -> groups <= 0;
            case Frame.ValueLimit limit -> distanceOf(limit).orElse(1) <= 0;
        };
    }

    private static boolean isCurrentRow(Frame.Bound bound) {
        return bound.equals(new Frame.RowOffset(0)) || bound.equals(new Frame.GroupOffset(0));
    }

    /// How many microseconds at most the limit lies from the current row, if it is one of time.
    private static OptionalLong distanceOf(Frame.ValueLimit limit) {
        if (!(limit.limit() instanceof Expr.Call moved
                && moved.arguments().getFirst().type() instanceof TimestampType time
                && time.layout() == Layout.LONG)) {
            return OptionalLong.empty();
        }
        return switch (moved.variant()) {
            case BigInteger micros when micros.bitLength() < Long.SIZE - 4 ->
                    OptionalLong.of(micros.longValue());
            // A day more covers any change of the clocks.
            case List<?> shift
                    when shift.getFirst().equals("-")
                            && shift.getLast() instanceof Value days
                            && days.type() == IntervalType.DAYS
                            && days.asLong() < MOST_DAYS ->
                    OptionalLong.of(-(days.asLong() + 1) * IntervalType.MICROSECONDS_PER_DAY);
            default -> OptionalLong.empty();
        };
    }

    private static List<Column> columnsOf(List<Plan.WindowCall> calls) {
        return calls.stream().map(Plan.WindowCall::column).toList();
    }
}
