package dev.tarn.mysql.binlog;

import dev.tarn.type.Bytes;

/// Something in the binary log that can bear on a table.
public sealed interface Event {
    /// One that only moves the position.
    record Other() implements Event {}

    /// A statement.
    ///
    /// @param database where its names are looked up
    record Sql(String database, String text) implements Event {}

    /// Some rows of one table.
    ///
    /// @param columns the types and their metadata, as the table's map has them
    /// @param images the count of columns, the bitmaps of those present, and the rows
    record RowChanges(String database, String table, Kind kind, Bytes columns, Bytes images)
            implements Event {}

    /// The transaction so far is one of XA, and has this id.
    record XaEnd(String id) implements Event {}

    /// It has been prepared, and in one phase also committed.
    record XaPrepared(boolean isCommitted) implements Event {}

    /// An XA transaction whose rows came earlier has ended.
    record XaOutcome(String id, boolean isCommitted) implements Event {}

    /// The rows of the transaction so far may not all take effect.
    record Doubt(String reason) implements Event {}

    /// One that could hold anything.
    record Unreadable(String reason) implements Event {}

    enum Kind {
        INSERT,
        UPDATE,
        DELETE,
        /// Compressed, or with only the changed parts of a document.
        ABRIDGED
    }
}
