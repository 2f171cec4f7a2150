package dev.tarn.bind.scope;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.TableSource;
import dev.tarn.dialect.Semantics;
import dev.tarn.storage.Snapshot;
import dev.tarn.syntax.tree.Name;
import java.nio.file.Path;
import java.util.Optional;

/// Where a statement finds the rows of the tables that Tarn keeps.
public interface Tables {
    /// The database in which system tables are found, unless a user has made a table there.
    String SYSTEM_DATABASE = "system";

    Snapshot snapshot();

    /// A table of the `system` database.
    TableSource system(Name name, Semantics semantics);

    /// The database's own folder.
    Path folder();

    /// The hidden database with what this session has made temporarily in `database`.
    String temporaryDatabase(String database);

    /// Present if the query is to run as a stream.
    default Optional<Following> following() {
        return Optional.empty();
    }

    /// For the query of an insert trigger, the rows that stand in for all those of its source.
    default Optional<TableSource> inserted(Relation.StoredTable table) {
        return Optional.empty();
    }
}
