package dev.tarn.session;

import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.SqlError;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.storage.Store;
import java.util.List;
import java.util.function.Predicate;

/// Drops the temporary tables, views and functions that sessions leave behind.
final class Temporaries {
    private Temporaries() {}

    static void dropOfSession(Store store, long session) {
        drop(store, database -> database.startsWith(TableName.temporaryPrefix(session)));
    }

    /// Those of a process that died, or in a backup.
    static void dropAll(Store store) {
        drop(store, database -> TableName.isHidden(database) && !TableName.holdsState(database));
    }

    private static void drop(Store store, Predicate<String> isDropped) {
        try (Snapshot snapshot = store.snapshot()) {
            List<CatalogChange> drops =
                    snapshot.catalog().databases().keySet().stream()
                            .filter(isDropped)
                            .<CatalogChange>map(CatalogChange.DropDatabase::new)
                            .toList();
            if (drops.isEmpty()) {
                return;
            }
            try (Edit edit = snapshot.edit("DROP TEMPORARY", new Cancellation())) {
                edit.define(_ -> drops);
                edit.commit();
            } catch (SqlError _) {
                // A full disk must not keep a database from closing or opening. No session sees
                // them,
                // and the next opening tries again.
            }
        }
    }
}
