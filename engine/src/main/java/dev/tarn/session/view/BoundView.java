package dev.tarn.session.view;

import dev.tarn.bind.query.QueryBinder;
import dev.tarn.bind.scope.Context;
import dev.tarn.catalog.Relation;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.Span;
import dev.tarn.optimize.Optimizer;
import dev.tarn.plan.QueryPlan;
import dev.tarn.session.run.StreamedTables;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.stream.result.Host;
import dev.tarn.stream.result.PlanDigest;
import dev.tarn.stream.result.ViewFlow;

/// A materialized view's query, ready to be kept up.
record BoundView(QueryPlan query, Context context, StreamedTables tables, Host host) {
    static BoundView of(
            Relation.View view, Context outer, Host host, Cancellation cancellation, Span span) {
        var tables =
                new StreamedTables(
                        outer.tables(),
                        StreamedTables.Use.ENDLESS,
                        host.store()::now,
                        /* seesTemporaries= */ false);
        Context context = tables.within(outer).with(view.query().semantics());
        QueryPlan query = new QueryBinder(context).bind(view, span);
        return new BoundView(
                new Optimizer(context.ids(), true, cancellation).optimizeStream(query),
                context,
                tables,
                host);
    }

    Relation.Maintained as(long id) {
        return new Relation.Maintained(id, tables.reads(), PlanDigest.of(query, context.catalog()));
    }

    ViewFlow open(long id) {
        return new ViewFlow(
                host, id, query, context.ids(), context.semantics(), /* fills= */ false);
    }

    /// Adds to `edit` the view's rows and state, as of `commit`.
    void fill(long id, Snapshot snapshot, long commit, Edit edit, Cancellation cancellation) {
        try (var flow =
                new ViewFlow(
                        host, id, query, context.ids(), context.semantics(), /* fills= */ true)) {
            tables.timeline().moveTo(snapshot, commit);
            flow.catchUp(edit, cancellation);
        }
    }
}
