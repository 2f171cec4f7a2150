package dev.tarn.bind.scope;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.TableSource;
import java.time.InstantSource;
import java.util.Optional;
import java.util.OptionalInt;

/// What binding needs to know, and has to tell, when a query is to run as a stream.
public interface Following {
    /// The source that follows a stored table's changes, if the stream does.
    ///
    /// @param countColumn for the rows of a view, the position of how often each is there
    Optional<TableSource> follow(
            Relation.StoredTable table, TableName shownAs, OptionalInt countColumn);

    /// What `now()` reads for each batch, if time is to go on while the query runs.
    Optional<InstantSource> clock();

    void noteRead(TableName relation);
}
