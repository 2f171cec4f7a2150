package dev.tarn.session.mirror;

import dev.tarn.bind.query.QueryBinder;
import dev.tarn.bind.scope.Context;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.plan.QueryPlan;
import dev.tarn.syntax.Parser;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Finds the tables to blame for a commit that a materialized view has refused.
///
/// @param context over the tables as the commit would have left
record BrokenViews(Context context, Set<TableName> redefined) {
    /// By table. If no one view is found at fault, they all are.
    Map<String, String> reasons(SqlError refusal) {
        Map<String, String> certain = new HashMap<>();
        Map<String, String> suspected = new HashMap<>();
        for (Relation relation : context.catalog().relations()) {
            if (relation instanceof Relation.View view && view.maintained().isPresent()) {
                for (TableName table : view.maintained().get().reads()) {
                    if (redefined.contains(table)) {
                        suspected.put(table.table(), refusal.reason());
                        failureOf(view).ifPresent(reason -> certain.put(table.table(), reason));
                    }
                }
            }
        }
        return certain.isEmpty() ? suspected : certain;
    }

    private Optional<String> failureOf(Relation.View view) {
        Context inside = context.withNewBudget().enter(view.query(), new Span(0, 0));
        try {
            QueryPlan query =
                    new QueryBinder(inside).bind(Parser.query(inside.sql(), inside.dialect()));
            inside.checkUnchanged(view, query.fields());
            return Optional.empty();
        } catch (SqlError error) {
            return Optional.of(
                    "the materialized view %s would no longer work: %s"
                            .formatted(view.name().table(), error.reason()));
        }
    }
}
