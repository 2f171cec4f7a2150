package dev.tarn.stream.compile;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.optimize.rule.RankLimiting;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.plan.SortKey;
import dev.tarn.plan.WindowFunction;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.group.Regrouping;
import dev.tarn.stream.rank.AppendingTop;
import dev.tarn.stream.rank.BestRows;
import dev.tarn.stream.rank.FirstRows;
import dev.tarn.stream.rank.TopRule;
import dev.tarn.stream.time.TimeSort;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Plans window functions, ORDER BY and LIMIT.
record RankPlanner(StreamPlanner planner) {
    /// A window's one call, where only its first ranks pass the filter above.
    record Top(Plan.WindowCall call, long limit, int limitingTerms) {
        static Optional<Top> of(Plan.Window window, Expr predicate) {
            Plan.WindowCall call = window.calls().getFirst();
            long[] limits =
                    Exprs.conjuncts(predicate).stream()
                            .mapToLong(term -> RankLimiting.lastRank(term, call.column()))
                            .toArray();
            long limit = Arrays.stream(limits).min().orElse(Long.MAX_VALUE);
            boolean ranks =
                    Set.of(
                                    WindowFunction.Ranking.ROW_NUMBER,
                                    WindowFunction.Ranking.RANK,
                                    WindowFunction.Ranking.DENSE_RANK)
                            .contains(call.function());
            // A test of equality tells the kept ranks apart, unless there is only one.
            long limitingTerms =
                    Exprs.conjuncts(predicate).stream()
                            .filter(term ->
                                    RankLimiting.lastRank(term, call.column()) != Long.MAX_VALUE
                                            && term instanceof Expr.Compare compare
                                            && (compare.comparison() == Comparison.LESS
                                                    || compare.comparison()
                                                            == Comparison.LESS_OR_EQUAL))
                            .count();
            return Optional.of(new Top(call, limit, (int) limitingTerms))
                    .filter(_ -> ranks && window.calls().size() == 1 && limit != Long.MAX_VALUE);
        }

        boolean isDeduplication() {
            return limit == 1 && call.function() == WindowFunction.Ranking.ROW_NUMBER;
        }
    }

    private record Choice(
            List<Expr> partitionBy,
            List<SortKey> orderBy,
            WindowFunction.Ranking ranking,
            long limit,
            Column rank,
            boolean showsRank) {}

    /// @param predicate that of the filter straight above, which is still to be applied
    Changelog window(Plan.Window window, Expr predicate) {
        Changelog input =
                planner.wiring.project(
                        planner.compile(window.input()),
                        Assignment.keepAll(window.input().columns()));
        Optional<Top> found = Top.of(window, predicate);
        if (found.isEmpty()) {
            return new OverPlanner(planner).over(window, input);
        }
        Top top = found.get();
        Column rank = top.call().column();
        return top(
                input,
                new Choice(
                        window.partitionBy(),
                        window.orderBy(),
                        (WindowFunction.Ranking) top.call().function(),
                        top.limit(),
                        rank,
                        top.limit() > 1 && planner.usesOf(rank) > top.limitingTerms()));
    }

    Changelog limit(Plan.Limit limit) {
        if (limit.count() == Plan.Limit.ALL && limit.offset() == 0) {
            return planner.compile(limit.input());
        }
        Optional<Plan.Sort> sort = sortUnder(limit.input());
        if (sort.isEmpty() && planner.rules.purpose() == Rules.Purpose.VIEW) {
            throw planner.rules.refuse("LIMIT without ORDER BY");
        }
        Changelog input = planner.compile(sort.map(Plan.Sort::input).orElse(limit.input()));
        if (sort.isEmpty() && !input.updates()) {
            Prepared rows = planner.wiring.prepare(input, limit.columns());
            return Changelog.of(
                    planner.workshop
                            .add(new FirstRows(planner.workshop, rows.input(), limit))
                            .output(),
                    rows.layout(),
                    false,
                    rows.facts());
        }
        Column rank = planner.wiring.ids().create("rank", IntegerType.BIGINT, false);
        Changelog best =
                top(
                        input,
                        new Choice(
                                List.of(),
                                sort.map(Plan.Sort::keys).orElse(List.of()),
                                WindowFunction.Ranking.ROW_NUMBER,
                                limit.end(),
                                rank,
                                limit.offset() > 0));
        Changelog wanted =
                limit.offset() == 0
                        ? best
                        : planner.wiring.filter(
                                best,
                                new Expr.Compare(
                                        Comparison.GREATER,
                                        rank.ref(),
                                        new Expr.Literal(Value.of(limit.offset()))));
        return sort.isPresent() ? reproject(limit.input(), wanted) : wanted;
    }

    /// The rows of a view have no order, and neither have those that a stream can still take back.
    Changelog sort(Plan.Sort sort) {
        Changelog input = planner.compile(sort.input());
        SortKey first = sort.keys().getFirst();
        if (!input.updates()
                && !first.descending()
                && input.facts().clockOf(first.value()).isPresent()) {
            return inTime(input, sort.keys(), List.of(), TimeSort.ANY_DELAY);
        }
        if (planner.rules.purpose() == Rules.Purpose.VIEW
                || (planner.rules.followsFlink() && !planner.ordersResult(sort))) {
            return input;
        }
        throw SqlError.of(
                ErrorCode.INVALID_STATEMENT,
                "a stream can only be sorted by its time, ascending, or with a LIMIT");
    }

    /// @param order starts with a time attribute
    /// @param keys those of the partitions, in each of which the order must hold
    /// @param graceMicros as in [TimeSort]
    Changelog inTime(Changelog input, List<SortKey> order, List<Expr> keys, long graceMicros) {
        Expr time = order.getFirst().value();
        Prepared rows =
                planner.wiring.prepare(
                        input,
                        Stream.concat(keys.stream(), Stream.of(time)).toList(),
                        Exprs.refs(input.columns()));
        var sort =
                new TimeSort(
                        planner.workshop,
                        rows.input(),
                        rows.layout(),
                        new Lifetime.Until(keys.size(), input.facts().clockOf(time).orElseThrow()),
                        order,
                        graceMicros,
                        planner.rules.lifetime());
        return Changelog.of(
                planner.workshop.add(sort).output(), rows.layout(), false, rows.facts());
    }

    /// For each value of `key`, the row that came last.
    Changelog latest(Changelog input, List<Column> key, List<Column> columns) {
        Prepared rows = planner.wiring.prepare(input, Exprs.refs(key), Exprs.refs(columns));
        var rule =
                new TopRule(
                        List.of(),
                        WindowFunction.Ranking.ROW_NUMBER,
                        1,
                        /* laterWins= */ true,
                        /* showsRank= */ false);
        var operator =
                new Regrouping(
                        planner.workshop,
                        rows.input(),
                        key.size(),
                        new BestRows(rows.input().types(), rule),
                        planner.rules.lifetime());
        return Changelog.of(
                planner.workshop.add(operator).output(),
                rows.plus(List.of(planner.wiring.ids().create("rank", IntegerType.BIGINT, false))),
                true,
                Facts.keyedBy(key));
    }

    private Changelog top(Changelog given, Choice choice) {
        Optional<Closing> closing = Closing.of(choice.partitionBy(), given.facts());
        Optional<Time> clock =
                Optional.of(choice.orderBy())
                        .filter(order ->
                                order.size() == 1
                                        && choice.ranking() == WindowFunction.Ranking.ROW_NUMBER)
                        .flatMap(order -> given.facts().clockOf(order.getFirst().value()));
        boolean isDescending = clock.isPresent() && choice.orderBy().getFirst().descending();
        boolean laterWins = isDescending && (choice.limit() == 1 || clock.get() == Time.PROCESSING);
        // Rows that are put in the order of their time first can be kept as they come, and for
        // good.
        boolean waits =
                clock.equals(Optional.of(Time.EVENT))
                        && !isDescending
                        && choice.limit() == 1
                        && !given.updates()
                        && closing.isEmpty();
        Changelog input =
                waits
                        ? inTime(
                                given, choice.orderBy(), choice.partitionBy(), /* graceMicros= */ 1)
                        : given;
        List<SortKey> order =
                waits || clock.equals(Optional.of(Time.PROCESSING)) ? List.of() : choice.orderBy();
        Prepared rows =
                planner.wiring.prepare(
                        input,
                        choice.partitionBy(),
                        Closing.withDue(
                                closing,
                                Stream.concat(
                                                Exprs.refs(given.columns()).stream(),
                                                SortKey.valuesOf(order).stream())
                                        .toList()));
        var rule =
                new TopRule(
                        order.stream()
                                .map(key ->
                                        new TopRule.Key(
                                                rows.positionOf(key.value()),
                                                key.value().type(),
                                                key.descending(),
                                                key.nullsFirst()))
                                .toList(),
                        choice.ranking(),
                        choice.limit(),
                        laterWins,
                        choice.showsRank());
        Lifetime lifetime =
                closing.map(window -> window.lifetimeIn(rows)).orElseGet(planner.rules::lifetime);
        int keyCount = choice.partitionBy().size();
        Operator operator =
                input.updates()
                        ? new Regrouping(
                                planner.workshop,
                                rows.input(),
                                keyCount,
                                new BestRows(rows.input().types(), rule),
                                lifetime)
                        : new AppendingTop(
                                planner.workshop, rows.input(), keyCount, rule, lifetime);
        boolean updates = closing.isEmpty() && (input.updates() || !rule.isFinal());
        Facts facts =
                closing.isPresent()
                        ? rows.facts().ofWindowsOnly()
                        : updates
                                ? factsOfUpdated(
                                        rows.facts(), clock.isPresent() && choice.limit() == 1)
                                : rows.facts();
        List<Set<Column>> keys = new ArrayList<>();
        if (choice.ranking() == WindowFunction.Ranking.ROW_NUMBER
                && (choice.limit() == 1 || choice.showsRank())) {
            keys.add(
                    Stream.concat(
                                    rows.layout().subList(0, keyCount).stream(),
                                    Stream.of(choice.rank()).filter(_ -> choice.limit() > 1))
                            .collect(Collectors.toSet()));
        }
        keys.addAll(rows.facts().keys());
        return Changelog.of(
                planner.workshop.add(operator).output(),
                rows.plus(List.of(choice.rank())),
                updates,
                facts.withKeys(keys));
    }

    /// In Flink, each key's latest row still has its time attributes.
    private Facts factsOfUpdated(Facts before, boolean isDeduplication) {
        return isDeduplication && planner.rules.followsFlink()
                ? before.ofMomentsOnly()
                : Facts.NONE;
    }

    static Optional<Plan.Sort> sortUnder(Plan plan) {
        return switch (plan) {
            case Plan.Sort sort -> Optional.of(sort);
            case Plan.Project project -> sortUnder(project.input());
            default -> Optional.empty();
        };
    }

    /// Applies the projections that stood between a limit and its sort.
    private Changelog reproject(Plan plan, Changelog rows) {
        return plan instanceof Plan.Project project
                ? planner.wiring.project(reproject(project.input(), rows), project.assignments())
                : rows;
    }
}
