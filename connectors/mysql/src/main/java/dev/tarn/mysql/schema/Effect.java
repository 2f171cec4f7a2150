package dev.tarn.mysql.schema;

import java.util.Optional;
import java.util.function.Function;

/// What a statement in the log does to one table.
public sealed interface Effect {
    record Created(TableId table, boolean ifNotExists) implements Effect {}

    record Dropped(TableId table) implements Effect {}

    record DatabaseDropped(String database) implements Effect {}

    record Emptied(TableId table) implements Effect {}

    record Renamed(TableId table, TableId newName) implements Effect {}

    /// Its definition has changed.
    ///
    /// @param change gives nothing where the outcome is not certain
    record Altered(TableId table, Function<Table, Optional<Alteration>> change) implements Effect {}

    /// Only a copy can tell what the table now is.
    record Unknown(TableId table) implements Effect {}

    /// A statement that changes rows has named the table, and the log does not have those rows.
    record Bypassed(TableId table) implements Effect {}
}
