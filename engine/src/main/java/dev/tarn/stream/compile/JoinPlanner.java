package dev.tarn.stream.compile;

import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.JoinKeys;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.plan.StreamCall;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.join.JoinRule;
import dev.tarn.stream.join.StreamJoin;
import dev.tarn.type.SimpleType;
import dev.tarn.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Plans joins, other than those that say AS OF.
record JoinPlanner(StreamPlanner planner) {
    /// When the rows of each side are of no more use.
    record Bounds(Expr leftDue, Expr rightDue, Time clock, boolean isByWindow, long delay) {}

    Changelog join(Plan.Join join) {
        if (Exprs.anyMatch(join.condition(), StreamCall.AS_OF::is)) {
            return new AsOfPlanner(planner).join(join);
        }
        Changelog left = side(join.left());
        if (join.kind() == JoinKind.Plain.INNER
                && join.condition().equals(Exprs.TRUE)
                && isConstant(join.right())) {
            return withEach(left, join.right());
        }
        Changelog right = side(join.right());
        if (!(join.kind() instanceof JoinKind.Mark(Column mark, Expr test))) {
            return join(join.kind(), left, right, join.condition());
        }
        if (!test.nullable()) {
            return join(
                    new JoinKind.Mark(mark, Exprs.TRUE),
                    left,
                    right,
                    Exprs.and(join.condition(), test));
        }
        return threeValued(mark, test, left, planner.wiring.settle(right), join.condition());
    }

    Changelog side(Plan plan) {
        return planner.wiring.project(planner.compile(plan), Assignment.keepAll(plan.columns()));
    }

    static JoinRule ruleOf(JoinKeys keys, Prepared left, Prepared right) {
        return new JoinRule(
                left.layout(),
                right.layout(),
                keys.keys().stream().map(JoinKeys.Key::nullsAreEqual).toList(),
                keys.residual());
    }

    /// IN and ANY, as joins that each ask only whether some row exists. An equality then has keys,
    /// and the tests for NULL leave few rows on the right.
    private Changelog threeValued(
            Column mark, Expr test, Changelog left, Changelog right, Expr condition) {
        List<Expr> unknowns =
                test instanceof Expr.Compare(_, Expr first, Expr second)
                        ? List.of(new Expr.IsNull(first), new Expr.IsNull(second))
                        : List.of(new Expr.IsNull(test));
        Changelog rows = left;
        List<Expr> found = new ArrayList<>();
        for (Expr question : Stream.concat(Stream.of(test), unknowns.stream()).toList()) {
            Column answer = planner.wiring.ids().create("exists", SimpleType.BOOLEAN, false);
            rows =
                    join(
                            new JoinKind.Mark(answer, Exprs.TRUE),
                            rows,
                            right,
                            Exprs.and(condition, question));
            found.add(answer.ref());
        }
        Expr otherwise =
                Expr.Case.of(
                        Exprs.or(found.subList(1, found.size())),
                        Expr.Literal.nullOf(SimpleType.BOOLEAN),
                        Exprs.FALSE);
        return planner.wiring.project(
                rows,
                Stream.concat(
                                Assignment.keepAll(left.columns()).stream(),
                                Stream.of(
                                        new Assignment(
                                                mark,
                                                Expr.Case.of(
                                                        found.getFirst(), Exprs.TRUE, otherwise))))
                        .toList());
    }

    private Changelog join(JoinKind kind, Changelog left, Changelog right, Expr condition) {
        if ((left.updates() || right.updates()) && !Exprs.isDeterministic(condition)) {
            throw planner.rules.refuse(
                    "a join of updated rows on a condition that is not deterministic");
        }
        JoinKeys keys =
                JoinKeys.of(condition, Set.copyOf(left.columns()), Set.copyOf(right.columns()));
        Optional<Bounds> bounds =
                left.updates() || right.updates()
                        ? Optional.empty()
                        : new TimeBounds(left, right).of(keys);
        if (kind.givesRightColumns() || bounds.isPresent()) {
            return connect(kind, left, right, keys, bounds);
        }
        // Only whether a partner exists matters, so the right side changes far less often as a set.
        Set<Column> own = Set.copyOf(right.columns());
        Map<Boolean, List<Expr>> terms =
                Exprs.conjuncts(condition).stream()
                        .collect(
                                Collectors.partitioningBy(term ->
                                        Exprs.readsOnly(term, own) && !Exprs.canFail(term)));
        Expr rest = Exprs.and(terms.getOrDefault(false, List.of()));
        Changelog set =
                new GroupPlanner(planner)
                        .distinct(
                                planner.wiring.filter(
                                        right, Exprs.and(terms.getOrDefault(true, List.of()))),
                                right.columns().stream()
                                        .filter(Exprs.columns(rest)::contains)
                                        .toList());
        return connect(
                kind,
                left,
                set,
                JoinKeys.of(rest, Set.copyOf(left.columns()), Set.copyOf(set.columns())),
                bounds);
    }

    private Changelog connect(
            JoinKind kind,
            Changelog left,
            Changelog right,
            JoinKeys keys,
            Optional<Bounds> bounds) {
        Prepared first =
                planner.wiring.prepare(
                        left,
                        keys.leftValues(),
                        Stream.concat(
                                        Exprs.refs(left.columns()).stream(),
                                        bounds.map(Bounds::leftDue).stream())
                                .toList());
        Prepared second =
                planner.wiring.prepare(
                        right,
                        keys.rightValues(),
                        Stream.concat(
                                        Exprs.refs(right.columns()).stream(),
                                        bounds.map(Bounds::rightDue).stream())
                                .toList());
        StreamJoin.Keeping keeping =
                bounds.map(by ->
                                new StreamJoin.Keeping(
                                        new Lifetime.Until(
                                                first.positionOf(by.leftDue()), by.clock()),
                                        new Lifetime.Until(
                                                second.positionOf(by.rightDue()), by.clock()),
                                        by.isByWindow(),
                                        by.delay()))
                        .orElseGet(() ->
                                new StreamJoin.Keeping(
                                        planner.rules.lifetime(),
                                        planner.rules.lifetime(),
                                        false,
                                        0));
        var operator =
                planner.workshop.add(
                        new StreamJoin(
                                planner.workshop,
                                first.input(),
                                second.input(),
                                kind,
                                ruleOf(keys, first, second),
                                keeping));
        List<Column> layout =
                first.plus(
                        kind instanceof JoinKind.Mark mark
                                ? List.of(mark.column())
                                : kind.givesRightColumns() ? second.layout() : List.of());
        Facts facts =
                bounds.map(by -> timingsAfter(kind, by, first.facts(), second.facts()))
                        .orElse(Facts.NONE);
        return Changelog.of(
                operator.output(),
                layout,
                operator.updates(),
                facts.withKeys(keysAfter(kind, first, second, keys.keys().size())));
    }

    /// A side that can be NULL no longer follows time.
    private static Facts timingsAfter(JoinKind kind, Bounds bounds, Facts left, Facts right) {
        Map<Column, Timing> timings =
                new HashMap<>(kind == JoinKind.Plain.FULL ? Map.of() : left.timings());
        timings.putAll(kind == JoinKind.Plain.INNER ? right.timings() : Map.of());
        timings.values().removeIf(timing -> bounds.isByWindow() == timing instanceof Timing.Moment);
        return new Facts(timings, List.of(), Optional.empty());
    }

    /// An outer join has none, since it may give a pair before it retracts the row that stood
    /// alone.
    private static List<Set<Column>> keysAfter(
            JoinKind kind, Prepared left, Prepared right, int keyCount) {
        List<Set<Column>> keys = new ArrayList<>();
        if (!kind.givesRightColumns()
                || (kind == JoinKind.Plain.INNER
                        && right.facts().isUnique(right.layout().subList(0, keyCount)))) {
            keys.addAll(left.facts().keys());
        }
        if (kind == JoinKind.Plain.INNER
                && left.facts().isUnique(left.layout().subList(0, keyCount))) {
            keys.addAll(right.facts().keys());
        }
        return keys;
    }

    private static boolean isConstant(Plan plan) {
        return plan instanceof Plan.Values
                || (plan instanceof Plan.Project project
                        && project.input() instanceof Plan.Values
                        && project.assignments().stream().allMatch(Assignment::isKept));
    }

    /// Each row beside each of some constant ones, as grouping sets need. It keeps nothing.
    private Changelog withEach(Changelog rows, Plan constant) {
        var values =
                (Plan.Values)
                        (constant instanceof Plan.Project project ? project.input() : constant);
        Batch table = Sources.rowsOf(values);
        Flow repeated =
                rows.steps()
                        .then(
                                Stream.concat(
                                                rows.steps().layout().stream(),
                                                values.outputs().stream())
                                        .toList(),
                                next ->
                                        batch -> {
                                            for (int row = 0; row < table.rowCount(); row++) {
                                                int[] same = new int[batch.rowCount()];
                                                Arrays.fill(same, row);
                                                next.accept(batch.beside(table.take(same)));
                                            }
                                        });
        return rows.then(repeated).with(rows.facts().withKeys(List.of()));
    }
}
