package dev.tarn.stream.result;

import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.RowKinds;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.expression.ColumnIds;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.QueryPlan;
import dev.tarn.plan.StreamCall;
import dev.tarn.storage.Snapshot;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.compile.Rules;
import dev.tarn.stream.compile.StreamPlanner;
import dev.tarn.stream.flow.Dataflow;
import dev.tarn.stream.flow.Delivery;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.source.Timeline;
import dev.tarn.stream.state.Ledger;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Vectors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/// A query that runs as a dataflow, as a source that an ordinary plan can scan. Over input that
/// ends it has the net rows. Otherwise it has changes as they come, with a first column `op` if
/// they can update each other.
public final class StreamedQuery implements TableSource {
    private static final Duration STEP = Duration.ofMillis(200);
    private static final Duration BOUNDED_STEP = Duration.ofMillis(500);
    private static final Duration PAUSE = Duration.ofMillis(10);

    private final Host host;
    private final String scratch;
    private final Optional<Timeline> timeline;
    private final boolean isBounded;
    private final boolean updates;
    private final List<Field> fields = new ArrayList<>();
    private final Dataflow dataflow;
    private Consumer<Batch> receiver = _ -> {};

    /// @param query optimized for a stream
    /// @param scratch the temporary database into which it spills
    /// @param timeline that of the stored tables which it follows, if it does
    public StreamedQuery(
            Host host,
            QueryPlan query,
            ColumnIds ids,
            Rules rules,
            String scratch,
            Optional<Timeline> timeline) {
        this.host = host;
        this.scratch = scratch;
        this.timeline = timeline;
        isBounded = ends(query.plan());
        Workshop workshop = host.workshop(scratch, new Cancellation(), /* keepsLittle= */ false);
        var planner = new StreamPlanner(workshop, ids, rules, List.of(query));
        StreamPlanner.Result result = planner.result(query);
        Input changes = result.input();
        updates = changes.updates();
        if (changes.updates() && isBounded) {
            var net =
                    workshop.add(
                            new NetRows(
                                    workshop,
                                    changes,
                                    workshop.states().create("result", NetRows.shapeOf(changes)),
                                    /* givesRowsAtEnd= */ true));
            changes = new Input(net.output(), changes.types(), OptionalInt.empty(), false);
        }
        List<Type> types = changes.types();
        if (changes.updates()) {
            fields.add(new Field("op", TextType.VARCHAR, false));
        }
        fields.addAll(query.fields());
        boolean labels = changes.updates();
        planner.end(
                new Delivery(
                        workshop,
                        changes,
                        /* joinsBatches= */ false,
                        batch ->
                                receiver.accept(
                                        labels
                                                ? labelled(
                                                        RowKinds.of(
                                                                types,
                                                                Changes.singly(batch),
                                                                result.key()))
                                                : batch)));
        dataflow = planner.build();
    }

    /// Whether a stream's rows come to an end. A limit ends them only where they are final as they
    /// come.
    public static boolean ends(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scan.source().isBounded();
            case Plan.Limit limit
                    when limit.count() != Plan.Limit.ALL && onlyAppends(limit.input()) ->
                    true;
            case Plan.Join join
                    when Exprs.anyMatch(join.condition(), StreamCall.AS_OF::is)
                            && !Plans.anyMatch(join.right(), StreamedQuery::hasEventTime) ->
                    ends(join.left());
            default -> Plans.inputs(plan).stream().allMatch(StreamedQuery::ends);
        };
    }

    /// Whether the query takes rows back, even if only its net rows are given.
    public boolean updates() {
        return updates;
    }

    @Override
    public String name() {
        return "a stream";
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(Batch.DEFAULT_ROWS);
    }

    @Override
    public boolean isBounded() {
        return isBounded;
    }

    @Override
    public Source open(ScanRequest request) {
        return Source.of(
                List.of(out -> {
                    receiver =
                            batch -> {
                                for (int from = 0;
                                        from < batch.rowCount();
                                        from += request.batchRows()) {
                                    out.accept(
                                            Changes.columns(batch, request.columns())
                                                    .slice(
                                                            from,
                                                            Math.min(
                                                                    batch.rowCount(),
                                                                    from + request.batchRows())));
                                }
                            };
                    Execution execution = host.executions().apply(request.cancellation());
                    try (Memory _ = execution.memory();
                            dataflow) {
                        dataflow.workshop().runWith(execution);
                        dataflow.workshop()
                                .states()
                                .use(Ledger.scratch(host.store(), request.cancellation()));
                        while (!dataflow.hasEnded()) {
                            step();
                        }
                    } finally {
                        host.dropScratch(scratch);
                    }
                }));
    }

    private void step() {
        try (Snapshot latest = host.store().snapshot()) {
            timeline.ifPresent(moment -> moment.moveTo(latest));
            if (dataflow.step(isBounded ? BOUNDED_STEP : STEP) == Dataflow.Load.NONE
                    && !isBounded) {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
        }
    }

    private static boolean onlyAppends(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scan.source().mode() == ChangeMode.APPEND;
            case Plan.Project _, Plan.Filter _, Plan.Unnest _, Plan.Union _, Plan.Shared _ ->
                    Plans.inputs(plan).stream().allMatch(StreamedQuery::onlyAppends);
            default -> false;
        };
    }

    private static boolean hasEventTime(Plan plan) {
        return plan instanceof Plan.Scan scan
                && scan.source() instanceof DeclaredSource declared
                && declared.eventTime().isPresent();
    }

    private static Batch labelled(RowKinds changes) {
        Batch rows = Changes.unweighted(changes.rows());
        return Batch.of(
                        rows.rowCount(),
                        List.of(
                                Vectors.of(
                                        TextType.VARCHAR,
                                        changes.kinds().stream().map(Bytes::of).toList())))
                .beside(rows);
    }
}
