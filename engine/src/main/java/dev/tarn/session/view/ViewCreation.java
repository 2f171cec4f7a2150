package dev.tarn.session.view;

import dev.tarn.bind.query.QueryBinder;
import dev.tarn.bind.scope.Context;
import dev.tarn.bind.table.TableBinder;
import dev.tarn.catalog.Relation;
import dev.tarn.session.define.Definitions;
import dev.tarn.session.run.StatementRun;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.syntax.tree.Ddl;
import java.util.List;
import java.util.Optional;

/// CREATE MATERIALIZED VIEW. Other commits go on while it is filled, and its own commit catches up
/// with them. Until then a view that it replaces stays as it is.
public record ViewCreation(StatementRun run) {
    public void create(Ddl.CreateMaterializedView statement) {
        run.refuseInTransaction("CREATE MATERIALIZED VIEW");
        Ddl.CreateView create = statement.view();
        Context context = run.context();
        Relation.View plain =
                new TableBinder(context)
                        .bindView(
                                create,
                                new QueryBinder(context.withParameters(List.of()))
                                        .bind(create.query()),
                                Optional.empty());
        var definitions = new Definitions(run);
        if (definitions.define(List.of(plain), create.head(), context.catalog()).isEmpty()) {
            return;
        }
        BoundView bound =
                BoundView.of(plain, context, run.host(), run.cancellation(), create.query().span());
        long id = run.store().newTableId();
        Relation.View view = plain.keptAs(bound.as(id));
        Snapshot snapshot = context.tables().snapshot();
        try (Edit edit = run.edit("CREATE MATERIALIZED VIEW")) {
            bound.fill(id, snapshot, snapshot.lastCommit(), edit, run.cancellation());
            edit.define(latest -> definitions.define(List.of(view), create.head(), latest));
            edit.commit();
        }
    }
}
