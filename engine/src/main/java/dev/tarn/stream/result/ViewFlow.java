package dev.tarn.stream.result;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableLayout;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.Cancellation;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.expression.ColumnIds;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.QueryPlan;
import dev.tarn.storage.Edit;
import dev.tarn.stream.compile.Rules;
import dev.tarn.stream.compile.StreamPlanner;
import dev.tarn.stream.flow.Dataflow;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.source.FollowedTable;
import dev.tarn.stream.state.Ledger;
import java.util.List;

/// The dataflow of a materialized view, whose rows are one more table of its state.
public final class ViewFlow implements AutoCloseable {
    private final Host host;
    private final boolean fills;
    private final Dataflow dataflow;

    /// @param query optimized for a stream
    /// @param fills whether it is to fill the view, and be closed after that
    public ViewFlow(
            Host host,
            long viewId,
            QueryPlan query,
            ColumnIds ids,
            Semantics semantics,
            boolean fills) {
        this.fills = fills;
        this.host = host;
        refuseWhatChangesAlone(query.plan());
        TableName rows = Relation.Maintained.rowsOf(viewId);
        Workshop workshop =
                host.workshop(rows.database(), new Cancellation(), /* keepsLittle= */ !fills);
        var planner =
                new StreamPlanner(
                        workshop, ids, Rules.of(Rules.Purpose.VIEW, semantics), List.of(query));
        Input result = planner.result(query).input();
        planner.end(
                new NetRows(
                        workshop,
                        result,
                        workshop.states()
                                .named(
                                        rows.table(),
                                        NetRows.shapeOf(result),
                                        TableLayout.DEFAULT_RETENTION),
                        /* givesRowsAtEnd= */ false));
        dataflow = planner.build();
    }

    /// Adds to `edit` what follows from the changes up to where the timeline of its tables stands.
    public void catchUp(Edit edit, Cancellation cancellation) {
        Execution execution = host.executions().apply(cancellation);
        try (Memory _ = execution.memory()) {
            dataflow.workshop().runWith(execution);
            dataflow.workshop().states().use(Ledger.within(edit, host.store()));
            dataflow.catchUp();
            if (fills) {
                dataflow.savePosition();
            }
            dataflow.workshop().states().save();
        }
    }

    @Override
    public void close() {
        dataflow.close();
    }

    private static void refuseWhatChangesAlone(Plan plan) {
        if (plan instanceof Plan.Scan scan
                && !scan.source().isConstant()
                && !(scan.source() instanceof DeclaredSource declared
                        && declared.rows() instanceof FollowedTable)) {
            throw SqlError.unsupported("a materialized view of " + scan.source().name())
                    .withHint(
                            "it can read the present rows of stored tables and other views; a job"
                                    + " can bring in the rest");
        }
        for (Expr expr : Plans.expressions(plan)) {
            Exprs.anyMatch(
                    expr,
                    part -> {
                        if (part instanceof Expr.Call call && !call.function().deterministic()) {
                            throw SqlError.unsupported(call.name() + "() in a materialized view")
                                    .withHint("its value changes without a commit");
                        }
                        return false;
                    });
        }
        Plans.inputs(plan).forEach(ViewFlow::refuseWhatChangesAlone);
    }
}
