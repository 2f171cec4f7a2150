package dev.tarn.stream.result;

import dev.tarn.catalog.CatalogChange;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.storage.Store;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateStore;
import java.util.List;
import java.util.function.Function;

/// What a dataflow borrows from its database.
///
/// @param executions gives threads and an empty account of memory, under the settings of the moment
public record Host(Store store, Function<Cancellation, Execution> executions) {
    public Workshop workshop(String stateDatabase, Cancellation cancellation, boolean keepsLittle) {
        var states =
                new StateStore(
                        stateDatabase, () -> executions.apply(cancellation).memory(), keepsLittle);
        return new Workshop(states, store::now, executions.apply(cancellation));
    }

    /// Drops the tables into which a dataflow that is not stored has spilled.
    public void dropScratch(String stateDatabase) {
        try (Snapshot latest = store.snapshot();
                Edit edit = latest.edit("DROP TEMPORARY", new Cancellation())) {
            if (latest.catalog().databases().containsKey(stateDatabase)) {
                edit.define(_ -> List.of(new CatalogChange.DropDatabase(stateDatabase)));
                edit.commit();
            }
        } catch (SqlError _) {
            // They are temporary, so the end of the session or the next opening drops them.
        }
    }
}
