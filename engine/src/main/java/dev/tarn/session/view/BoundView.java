package dev.tarn.session.view;

import dev.tarn.bind.query.QueryBinder;
import dev.tarn.bind.scope.Context;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.optimize.Optimizer;
import dev.tarn.plan.QueryPlan;
import dev.tarn.session.run.StreamedTables;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.stream.result.Host;
import dev.tarn.stream.result.PlanDigest;
import dev.tarn.stream.result.ViewFlow;
import dev.tarn.syntax.Parser;

/// A materialized view's query, ready to be kept up.
record BoundView(QueryPlan query, Context context, StreamedTables tables, Host host) {
    static BoundView of(
            StoredSql sql, Context outer, Host host, Cancellation cancellation, Span span) {
        var tables =
                new StreamedTables(
                        outer.tables(),
                        StreamedTables.Use.ENDLESS,
                        host.store()::now,
                        /* seesTemporaries= */ false);
        Context inside = tables.within(outer).enter(sql, span);
        try {
            QueryPlan query =
                    new QueryBinder(inside).bind(Parser.query(inside.sql(), inside.dialect()));
            return new BoundView(
                    new Optimizer(inside.ids(), true, cancellation).optimizeStream(query),
                    inside,
                    tables,
                    host);
        } catch (SqlError error) {
            throw error.movedTo(span);
        }
    }

    Relation.Maintained as(long id) {
        return new Relation.Maintained(id, tables.reads(), PlanDigest.of(query, context.catalog()));
    }

    ViewFlow open(long id) {
        return new ViewFlow(host, id, query, context.ids(), context.semantics());
    }

    /// Adds to `edit` the view's rows and state, as of `commit`.
    void fill(long id, Snapshot snapshot, long commit, Edit edit, Cancellation cancellation) {
        try (ViewFlow flow = open(id)) {
            tables.timeline().moveTo(snapshot, commit);
            flow.catchUp(edit, cancellation, /* isFirst= */ true);
        }
    }
}
