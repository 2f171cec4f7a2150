package dev.tarn.stream.compile;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.JoinKeys;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.plan.StreamCall;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.join.LookupJoin;
import dev.tarn.stream.join.TemporalJoin;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Plans `JOIN ... FOR SYSTEM_TIME AS OF`: a lookup at processing time, or a temporal join at event
/// time.
record AsOfPlanner(StreamPlanner planner) {
    /// The versions of a table's rows. One with a negative weight says that its key has none.
    ///
    /// @param key expressions over the columns of `rows`, or none if they no longer have it
    private record Versions(Changelog rows, Column time, Optional<List<Expr>> key) {}

    Changelog join(Plan.Join join) {
        if (join.kind() != JoinKind.Plain.INNER && join.kind() != JoinKind.Plain.LEFT) {
            throw SqlError.unsupported("this kind of join with FOR SYSTEM_TIME AS OF");
        }
        List<Expr> terms = Exprs.conjuncts(join.condition());
        var mark =
                (Expr.Call)
                        terms.stream()
                                .filter(StreamCall.AS_OF::is)
                                .findFirst()
                                .orElseThrow(() ->
                                        SqlError.unsupported("a temporal join in this place"));
        JoinKeys keys =
                JoinKeys.of(
                        Exprs.and(
                                terms.stream().filter(term -> !StreamCall.AS_OF.is(term)).toList()),
                        join.left().columnSet(),
                        join.right().columnSet());
        Changelog left = new JoinPlanner(planner).side(join.left());
        Expr time = mark.arguments().getFirst();
        Time clock =
                left.facts()
                        .clockOf(time)
                        .orElseThrow(() ->
                                SqlError.at(
                                                mark.span(),
                                                ErrorCode.INVALID_ARGUMENT,
                                                "AS OF needs a column that has a WATERMARK, or"
                                                        + " PROCTIME()")
                                        .withHint("ASOF JOIN matches rows by any time"));
        return clock == Time.PROCESSING
                ? lookup(join, left, keys)
                : temporal(join, left, keys, time, mark.span());
    }

    private Changelog lookup(Plan.Join join, Changelog left, JoinKeys keys) {
        Prepared first =
                planner.wiring.prepare(left, keys.leftValues(), Exprs.refs(left.columns()));
        Prepared second =
                planner.wiring.prepare(
                        planner.compile(join.right()),
                        keys.rightValues(),
                        Exprs.refs(join.right().columns()));
        planner.sources.putFirst(join.right());
        var operator =
                new LookupJoin(
                        planner.workshop,
                        first.input(),
                        second.input(),
                        JoinPlanner.ruleOf(keys, first, second),
                        join.kind() == JoinKind.Plain.LEFT);
        return Changelog.of(
                planner.workshop.add(operator).output(),
                first.plus(second.layout()),
                left.updates(),
                first.facts().withKeys(List.of()));
    }

    private Changelog temporal(
            Plan.Join join, Changelog left, JoinKeys keys, Expr time, Span span) {
        Versions versions =
                versionsOf(join.right())
                        .orElseThrow(() ->
                                SqlError.at(
                                                span,
                                                ErrorCode.INVALID_STATEMENT,
                                                "a temporal join needs a versioned table")
                                        .withHint(
                                                "that has a PRIMARY KEY and a WATERMARK, or is a"
                                                    + " view of each key's latest row by its event"
                                                    + " time"));
        List<Expr> key = versions.key().orElse(List.of());
        List<JoinKeys.Key> byKey =
                keys.keys().stream()
                        .filter(each -> key.contains(Exprs.withoutRelabelling(each.right())))
                        .toList();
        if (versions.key().isEmpty()
                || !byKey.stream()
                        .map(each -> Exprs.withoutRelabelling(each.right()))
                        .toList()
                        .containsAll(key)) {
            throw SqlError.at(
                    span,
                    ErrorCode.INVALID_STATEMENT,
                    "a temporal join must be on the whole key of the versioned table");
        }
        // A version that differs in another column still ends the one before it.
        Stream<Expr> others =
                keys.keys().stream()
                        .filter(each -> !byKey.contains(each))
                        .map(each ->
                                new Expr.Compare(
                                        each.nullsAreEqual()
                                                ? Comparison.NOT_DISTINCT
                                                : Comparison.EQUAL,
                                        each.left(),
                                        each.right()));
        var narrowed =
                new JoinKeys(
                        byKey,
                        Exprs.and(Stream.concat(others, Stream.of(keys.residual())).toList()));
        Prepared first = timed(left, narrowed.leftValues(), left.columns(), time);
        Prepared second =
                timed(
                        versions.rows(),
                        narrowed.rightValues(),
                        join.right().columns(),
                        versions.time().ref());
        var operator =
                new TemporalJoin(
                        planner.workshop,
                        first.input(),
                        second.input(),
                        JoinPlanner.ruleOf(narrowed, first, second),
                        join.kind() == JoinKind.Plain.LEFT);
        return Changelog.of(
                planner.workshop.add(operator).output(),
                first.plus(second.layout()),
                left.updates(),
                first.facts().withKeys(List.of()));
    }

    private Prepared timed(Changelog rows, List<Expr> keys, List<Column> columns, Expr time) {
        return planner.wiring.prepare(
                rows,
                keys,
                Stream.concat(
                                Exprs.refs(columns).stream(),
                                Stream.of(Moments.shifted(time, 0, IntegerType.BIGINT)))
                        .toList());
    }

    private Optional<Versions> versionsOf(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> ofTable(scan);
            case Plan.Limit limit when limit.count() == Plan.Limit.ALL && limit.offset() == 0 ->
                    versionsOf(limit.input());
            case Plan.Shared shared -> versionsOf(shared.input());
            case Plan.Project project ->
                    versionsOf(project.input())
                            .map(versions -> project(versions, project.assignments()));
            case Plan.Filter(Plan.Window window, Expr predicate) ->
                    ofLatestRows(window, predicate).map(versions -> filter(versions, predicate));
            case Plan.Filter filter ->
                    versionsOf(filter.input())
                            .map(versions -> filter(versions, filter.predicate()));
            default -> Optional.empty();
        };
    }

    private Optional<Versions> ofTable(Plan.Scan scan) {
        Sources.Read read = planner.sources.read(scan);
        if (read.time().isEmpty()
                || !(scan.source() instanceof DeclaredSource declared)
                || declared.key().isEmpty()) {
            return Optional.empty();
        }
        List<Integer> key = read.key().stream().map(read.rows().steps().layout()::indexOf).toList();
        List<Type> keyTypes = Column.typesOf(read.key());
        Flow withoutUpdated =
                read.rows()
                        .steps()
                        .then(
                                read.rows().steps().layout(),
                                next ->
                                        batch -> {
                                            long[] weights = Changes.weights(batch);
                                            int[] groups =
                                                    Groups.of(keyTypes, Changes.columns(batch, key))
                                                            .ofRow();
                                            // The first half of an update has the old row's time,
                                            // and ends nothing then.
                                            next.accept(
                                                    batch.filter(
                                                            Changes.where(
                                                                    weights.length,
                                                                    row ->
                                                                            weights[row] > 0
                                                                                    || row + 1
                                                                                            == weights.length
                                                                                    || weights[
                                                                                                    row
                                                                                                            + 1]
                                                                                            < 0
                                                                                    || groups[
                                                                                                    row
                                                                                                            + 1]
                                                                                            != groups[
                                                                                                    row])));
                                        });
        return Optional.of(
                new Versions(
                        read.rows().then(withoutUpdated),
                        read.time().get(),
                        Optional.of(Exprs.refs(read.key())).filter(columns -> !columns.isEmpty())));
    }

    /// Every row of a key was its latest at some time.
    private Optional<Versions> ofLatestRows(Plan.Window window, Expr predicate) {
        if (RankPlanner.Top.of(window, predicate).filter(RankPlanner.Top::isDeduplication).isEmpty()
                || window.orderBy().size() != 1
                || !window.orderBy().getFirst().descending()) {
            return Optional.empty();
        }
        Changelog rows = planner.compile(window.input());
        Expr moment = window.orderBy().getFirst().value();
        if (rows.updates() || !rows.facts().clockOf(moment).equals(Optional.of(Time.EVENT))) {
            return Optional.empty();
        }
        Column time = planner.wiring.ids().create("version", moment);
        Column rank = window.calls().getFirst().column();
        return Optional.of(
                new Versions(
                        planner.wiring.extend(
                                rows,
                                List.of(
                                        new Assignment(time, moment),
                                        new Assignment(
                                                rank,
                                                new Expr.Literal(new Value(rank.type(), 1L))))),
                        time,
                        Optional.of(window.partitionBy())));
    }

    private Versions project(Versions versions, List<Assignment> assignments) {
        List<Expr> values = Exprs.map(Assignment.valuesOf(assignments), Exprs::withoutRelabelling);
        Optional<List<Expr>> key =
                versions.key()
                        .filter(values::containsAll)
                        .map(old ->
                                Exprs.map(
                                        old,
                                        part ->
                                                assignments
                                                        .get(values.indexOf(part))
                                                        .column()
                                                        .ref()));
        return new Versions(
                planner.wiring.project(
                        versions.rows(),
                        Stream.concat(
                                        assignments.stream(),
                                        Stream.of(Assignment.keep(versions.time())))
                                .toList()),
                versions.time(),
                key);
    }

    /// A version that fails the test still ends the one before it.
    private static Versions filter(Versions versions, Expr predicate) {
        List<Column> layout = versions.rows().steps().layout();
        Flow marked =
                versions.rows()
                        .steps()
                        .then(
                                layout,
                                next -> {
                                    Evaluator test = Evaluator.of(predicate, layout);
                                    return batch -> {
                                        long[] weights = Changes.weights(batch);
                                        long[] passing = Changes.filled(weights.length, -1);
                                        for (int row : test.select(batch)) {
                                            passing[row] = weights[row];
                                        }
                                        next.accept(Changes.weighted(batch, passing));
                                    };
                                });
        return new Versions(versions.rows().then(marked), versions.time(), versions.key());
    }
}
