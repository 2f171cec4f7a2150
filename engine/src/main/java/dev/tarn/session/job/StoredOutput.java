package dev.tarn.session.job;

import dev.tarn.bind.query.rows.Results;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableLayout;
import dev.tarn.connector.BatchSource;
import dev.tarn.plan.Plan;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.write.RowMerging;
import dev.tarn.session.write.WriteJob;
import dev.tarn.stream.change.Changes;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Writes changes to a stored table. A retraction deletes its key, unless a row with that follows.
public record StoredOutput(StatementRun run, Relation.StoredTable table) implements Output {
    /// The positions of the key, if the table can take updates: it replaces, and has delete
    /// markers.
    static Optional<List<Integer>> upsertKey(Relation.StoredTable table) {
        TableLayout layout = table.layout();
        return Optional.of(layout.sortKey().stream().map(layout::positionOf).toList())
                .filter(_ -> layout.replaces() && layout.marker().isPresent());
    }

    @Override
    public void begin() {
        new RowMerging(run).beforeInsert(table);
    }

    @Override
    public void write(Batch changes, WriteJob epoch) {
        Batch rows =
                changes.weights().isEmpty()
                        ? changes
                        : marked(
                                Latest.of(
                                        table.layout().fields(),
                                        changes,
                                        upsertKey(table).orElseThrow()));
        Plan.Scan scan =
                Plan.Scan.of(
                        new BatchSource("changes", table.layout().fields(), rows),
                        run.context().ids());
        epoch.write(table, WriteJob.Placement.APPEND, Results.of(scan, scan.outputs()));
    }

    private Batch marked(Batch changes) {
        int position = table.layout().positionOf(table.layout().marker().orElseThrow());
        long[] markers = Changes.longs(changes.column(position)).clone();
        for (int row : Changes.rowsOfSign(changes, -1)) {
            markers[row] = 1;
        }
        List<Vector> columns = new ArrayList<>(changes.columns());
        columns.set(position, LongVector.of(markers));
        return Batch.of(changes.rowCount(), columns);
    }
}
