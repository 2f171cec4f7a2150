package dev.tarn.execute;

import dev.tarn.connector.Morsel;
import dev.tarn.execute.group.Grouping;
import dev.tarn.execute.join.HashJoin;
import dev.tarn.execute.join.Joining;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Pipeline;
import dev.tarn.execute.pipeline.RowFilter;
import dev.tarn.execute.pipeline.RowStream;
import dev.tarn.execute.recursion.Opener;
import dev.tarn.execute.recursion.Recursing;
import dev.tarn.execute.recursion.Round;
import dev.tarn.execute.sort.Bar;
import dev.tarn.execute.sort.CandidateFilter;
import dev.tarn.execute.sort.Sorting;
import dev.tarn.execute.spill.KeptRows;
import dev.tarn.execute.window.Windowing;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.JoinKeys;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/// Turns a plan into a flow. Whatever must be finished before rows can stream is run on the way, so
/// a join has its held side, and the filters that follow from it, before its other side opens.
final class PlanRunner implements Opener {
    private final Execution execution;
    private final Progress progress;
    private final Map<Integer, KeptRows> sharedRows;
    private final RunOptions options;

    /// Present within the step of a recursion.
    private final Optional<Round> round;

    PlanRunner(
            Execution execution,
            Progress progress,
            Map<Integer, KeptRows> sharedRows,
            RunOptions options) {
        this(execution, progress, sharedRows, options, Optional.empty());
    }

    private PlanRunner(
            Execution execution,
            Progress progress,
            Map<Integer, KeptRows> sharedRows,
            RunOptions options,
            Optional<Round> round) {
        this.round = round;
        this.execution = execution;
        this.progress = progress;
        this.sharedRows = sharedRows;
        this.options = options;
    }

    @Override
    public Flow open(Plan plan) {
        return open(plan, List.of());
    }

    /// Each round shares rows of its own, and leaves nothing behind in the statement's progress.
    @Override
    public Opener within(Round inner, Execution own) {
        return new PlanRunner(
                own,
                new Progress(Plan.Values.ONE_ROW),
                new ConcurrentHashMap<>(),
                options,
                Optional.of(inner));
    }

    /// @param filters may drop rows, but need not
    private Flow open(Plan plan, List<RowFilter> filters) {
        if (round.isPresent() && round.get().isInvariant(plan)) {
            // It is measured the one time that it is computed.
            return openNode(plan, filters);
        }
        return metered(plan, filters, (runner, usable) -> runner.openNode(plan, usable));
    }

    /// Every node is opened through here, so that EXPLAIN ANALYZE sees it.
    private Flow metered(
            Plan node,
            List<RowFilter> filters,
            BiFunction<PlanRunner, List<RowFilter>, Flow> open) {
        return options.meter()
                .open(
                        node,
                        execution,
                        options.usesRuntimeFilters() ? filters : List.of(),
                        (own, usable) -> open.apply(in(own), usable));
    }

    private PlanRunner in(Execution own) {
        return own == execution ? this : new PlanRunner(own, progress, sharedRows, options, round);
    }

    private Flow openNode(Plan plan, List<RowFilter> filters) {
        execution.cancellation().check();
        Optional<Flow> kept = round.flatMap(current -> current.provide(plan, this));
        if (kept.isPresent()) {
            return kept.get();
        }
        Flow flow =
                switch (plan) {
                    case Plan.Scan scan -> openScan(scan, Exprs.TRUE, filters);
                    case Plan.Filter(Plan.Scan scan, Expr predicate) ->
                            metered(
                                            scan,
                                            filters,
                                            (runner, usable) ->
                                                    runner.openScan(scan, predicate, usable))
                                    .filter(predicate);
                    case Plan.Filter(Plan.Join join, Expr predicate)
                            when join.kind() == JoinKind.Plain.SINGLE && round.isEmpty() ->
                            metered(
                                            join,
                                            filters,
                                            (runner, usable) ->
                                                    runner.openJoin(join, predicate, usable))
                                    .filter(predicate);
                    case Plan.Filter filter ->
                            open(filter.input(), filters).filter(filter.predicate());
                    case Plan.Values values -> openValues(values);
                    case Plan.Project project ->
                            open(
                                            project.input(),
                                            through(
                                                    filters,
                                                    Assignment.definitions(project.assignments())))
                                    .project(
                                            project.columns(),
                                            Assignment.valuesOf(project.assignments()));
                    case Plan.Aggregate aggregate ->
                            Grouping.run(
                                    aggregate,
                                    open(
                                            aggregate.input(),
                                            through(
                                                    filters,
                                                    Assignment.definitions(aggregate.keys()))),
                                    execution,
                                    options.meter().partialGroups(aggregate));
                    case Plan.Join join -> openJoin(join, Exprs.TRUE, filters);
                    case Plan.Window window ->
                            progress.track(
                                    plan,
                                    Windowing.run(
                                            window,
                                            open(window.input(), onPartitions(window, filters)),
                                            execution));
                    case Plan.Candidates candidates ->
                            CandidateFilter.apply(candidates, open(candidates.input(), filters));
                    case Plan.Sort sort -> openSort(sort, Plan.Limit.ALL);
                    case Plan.Limit limit -> openLimit(limit);
                    case Plan.Union union -> openUnion(union, filters);
                    case Plan.Unnest unnest ->
                            open(unnest.input())
                                    .unnest(
                                            unnest.array(),
                                            unnest.element(),
                                            execution.batchRows());
                    case Plan.Shared shared -> openShared(shared);
                    case Plan.Recursion recursion -> Recursing.open(recursion, this, execution);
                    case Plan.LastRound _ ->
                            throw new AssertionError("only a round has these rows");
                };
        assert Set.copyOf(flow.layout()).equals(plan.columnSet())
                : "wrong columns from " + plan.getClass();
        return flow;
    }

    private Flow openScan(Plan.Scan scan, Expr predicate, List<RowFilter> filters) {
        Flow rows = Scanning.open(scan, predicate, filters, execution);
        Flow flow = options.meter().read(scan, progress.track(scan, rows));
        for (RowFilter filter : filters) {
            flow = filter.applyTo(flow);
        }
        return flow;
    }

    private Flow openValues(Plan.Values values) {
        return Flow.ofMorsels(
                values.outputs(),
                execution.morsels(
                        values.rows().size(),
                        (from, to) -> {
                            List<VectorBuilder> columns =
                                    values.outputs().stream()
                                            .map(column ->
                                                    VectorBuilder.of(column.type(), to - from))
                                            .toList();
                            for (List<Expr> row : values.rows().subList(from, to)) {
                                for (int index = 0; index < row.size(); index++) {
                                    Value cell =
                                            row.get(index) instanceof Expr.Literal(Value value)
                                                    ? value
                                                    : Evaluator.constant(row.get(index));
                                    columns.get(index).appendBoxed(cell.content());
                                }
                            }
                            return Batch.of(
                                    to - from, columns.stream().map(VectorBuilder::build).toList());
                        }));
    }

    private Flow openJoin(Plan.Join plan, Expr required, List<RowFilter> filters) {
        Plan held = HashJoin.heldSide(plan);
        Plan streaming = HashJoin.streamingSide(plan);
        return Joining.run(
                plan,
                required,
                open(held, filtersFor(held, plan, filters)),
                own ->
                        open(
                                streaming,
                                Stream.concat(
                                                filtersFor(streaming, plan, filters).stream(),
                                                own.stream())
                                        .toList()),
                options.usesRuntimeFilters(),
                execution);
    }

    /// A filter reaches the side that has its column, and by an equality the other side too, unless
    /// rows without a partner would then get through.
    private static List<RowFilter> filtersFor(Plan side, Plan.Join join, List<RowFilter> filters) {
        boolean inner = join.kind() == JoinKind.Plain.INNER;
        if (filters.isEmpty() || join.kind() == JoinKind.Plain.FULL) {
            return List.of();
        }
        Map<Column, Expr> sources =
                inner || side == join.left()
                        ? Assignment.definitions(Assignment.keepAll(side.columns()))
                        : new HashMap<>();
        if (inner || (side == join.right() && join.kind().dropsUnmatchedLeft())) {
            Plan other = side == join.left() ? join.right() : join.left();
            for (JoinKeys.Key key :
                    JoinKeys.of(join.condition(), other.columnSet(), side.columnSet()).keys()) {
                if (Exprs.withoutRelabelling(key.left()) instanceof Expr.Ref(Column column)) {
                    sources.put(column, key.right());
                }
            }
        }
        return through(filters, sources);
    }

    /// Whole partitions can be left out without changing what a window gives for the others.
    private static List<RowFilter> onPartitions(Plan.Window window, List<RowFilter> filters) {
        return filters.stream()
                .filter(filter -> window.partitionBy().contains(filter.column().ref()))
                .toList();
    }

    private static List<RowFilter> through(List<RowFilter> filters, Map<Column, Expr> sources) {
        return filters.stream()
                .flatMap(filter ->
                        Optional.ofNullable(sources.get(filter.column()))
                                .flatMap(RowFilter::originOf)
                                .map(filter::on)
                                .stream())
                .toList();
    }

    private Flow openSort(Plan.Sort sort, long wantedRows) {
        Optional<Bar> bar =
                sort.keys().stream()
                        .findFirst()
                        .filter(_ -> wantedRows != Plan.Limit.ALL)
                        .flatMap(Bar::on);
        Flow input = open(sort.input(), List.<RowFilter>copyOf(bar.stream().toList()));
        return progress.track(sort, Sorting.run(input, sort.keys(), wantedRows, bar, execution));
    }

    /// Reads its input in order, and stops it as soon as it has enough.
    private Flow openLimit(Plan.Limit limit) {
        List<Column> layout = limit.columns();
        Function<Execution, Flow> input =
                own -> {
                    PlanRunner runner = in(own);
                    return (limit.input() instanceof Plan.Sort sort
                                    ? runner.metered(
                                            sort,
                                            List.of(),
                                            (sorter, _) -> sorter.openSort(sort, limit.end()))
                                    : runner.open(limit.input()))
                            .select(layout);
                };
        Morsel wanted =
                out -> {
                    try (var rows = new RowStream(execution, input)) {
                        long seen = 0;
                        while (seen < limit.end()) {
                            Optional<Batch> next = rows.next();
                            if (next.isEmpty()) {
                                return;
                            }
                            Batch batch = next.get();
                            out.accept(
                                    batch.slice(
                                            Math.clamp(limit.offset() - seen, 0, batch.rowCount()),
                                            Math.clamp(limit.end() - seen, 0, batch.rowCount())));
                            seen += batch.rowCount();
                        }
                    }
                };
        return Flow.ofMorsels(layout, limit.count() == 0 ? List.of() : List.of(wanted));
    }

    private Flow openUnion(Plan.Union union, List<RowFilter> filters) {
        List<Pipeline> pipelines = new ArrayList<>();
        for (Plan.Branch branch : union.branches()) {
            List<RowFilter> own =
                    through(filters, Assignment.definitions(union.outputs(), branch.columns()));
            pipelines.addAll(open(branch.plan(), own).select(branch.columns()).pipelines());
        }
        return new Flow(union.outputs(), pipelines);
    }

    private Flow openShared(Plan.Shared shared) {
        KeptRows rows = sharedRows.get(shared.id());
        if (rows == null) {
            KeptRows computed =
                    KeptRows.of(
                            open(shared.input()).select(shared.outputs()),
                            execution,
                            execution.memory());
            rows =
                    Objects.requireNonNullElse(
                            sharedRows.putIfAbsent(shared.id(), computed), computed);
        }
        return new KeptRows(shared.outputs(), rows.batches()).toFlow(execution);
    }
}
