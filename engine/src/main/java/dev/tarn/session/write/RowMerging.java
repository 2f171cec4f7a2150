package dev.tarn.session.write;

import dev.tarn.bind.query.MergedRows;
import dev.tarn.bind.query.TableScan;
import dev.tarn.bind.query.rows.Results;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.error.Span;
import dev.tarn.session.run.StatementRun;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/// Makes one stored row of all those with a key, in a table whose engine merges them. Reads merge
/// what they find, so this changes no answer.
public record RowMerging(StatementRun run) {
    private static final long LEAST_ROWS = 100_000;

    /// Merges the tables that an insert reaches, if they have doubled since they last were. So each
    /// row is rewritten a constant number of times. It comes first, because a statement that has
    /// committed must not fail.
    public void beforeInsert(Relation.Table first) {
        Set<TableName> seen = new HashSet<>(Set.of(first.name()));
        for (Queue<TableName> waiting = new ArrayDeque<>(seen); !waiting.isEmpty(); ) {
            TableName name = waiting.remove();
            if (run.context().catalog().get(name).orElse(null) instanceof Relation.StoredTable table
                    && isDue(table)) {
                merge(run.reserve(context -> context.catalog().current(table)));
                run.release();
            }
            run.context().catalog().triggersOf(name).stream()
                    .map(view -> view.trigger().orElseThrow().target())
                    .filter(seen::add)
                    .forEach(waiting::add);
        }
    }

    /// Does nothing to a table of another engine. The statement then sees the merged rows.
    ///
    /// @param table reserved
    public void merge(Relation.StoredTable table) {
        if (table.design().merging().isEmpty()) {
            return;
        }
        TableScan merged =
                new MergedRows(run.context(), table, new Span(0, 0))
                        .scan(/* acrossPartitions= */ false, /* isFinal= */ false);
        try (Edit edit = run.edit("MERGE ROWS")) {
            edit.eraseAll(table);
            long rowCount =
                    run.write(Results.of(merged.plan(), merged.stored()), () -> edit.insert(table))
                            .rowCount();
            edit.define(latest -> {
                Relation.StoredTable found = latest.current(table);
                return List.of(
                        new CatalogChange.Put(found.withDesign(found.design().mergedTo(rowCount))));
            });
            edit.commit();
        }
        run.refresh();
    }

    private boolean isDue(Relation.StoredTable table) {
        Snapshot snapshot = run.context().tables().snapshot();
        return !snapshot.isInTransaction()
                && table.design()
                        .merging()
                        .filter(merging ->
                                snapshot.data(table).currentRows()
                                        >= Math.max(LEAST_ROWS, 2 * merging.rowsAfterMerge()))
                        .isPresent();
    }
}
