package dev.tarn.connector.mirror;

import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import java.util.List;

/// Something that has happened to a mirrored table.
public sealed interface TableChange {
    String table();

    /// A weight of 1 adds a row, and -1 takes one back. An update is both.
    record Changed(String table, Batch rows) implements TableChange {}

    /// Whatever it was, the table now has this shape and no rows.
    record Reset(String table, TableShape shape) implements TableChange {}

    /// Its columns have changed, and its key holds the same values.
    ///
    /// @param origins one for each column of the new shape
    record Altered(String table, TableShape shape, List<Origin> origins) implements TableChange {}

    record Renamed(String table, String newName) implements TableChange {}

    /// There need not have been such a table.
    record Dropped(String table) implements TableChange {}

    /// What a column holds in the rows that there already are.
    sealed interface Origin {}

    record Kept(String oldName) implements Origin {}

    record Filled(Value value) implements Origin {}
}
