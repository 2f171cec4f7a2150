package dev.tarn.mysql.schema;

import java.util.List;
import java.util.Optional;

/// What ALTER TABLE has made of a table, without changing any value.
///
/// @param sources one for each of the table's columns
public record Alteration(Table table, List<Source> sources) {
    /// Where a column's values come from.
    ///
    /// @param oldName empty for a new column
    /// @param initialText for a new column, its value in the old rows, unless that is NULL
    public record Source(Optional<String> oldName, Optional<String> initialText) {
        static Source kept(Column column) {
            return new Source(Optional.of(column.name()), Optional.empty());
        }
    }

    static Alteration none(Table table) {
        return new Alteration(table, table.columns().stream().map(Source::kept).toList());
    }
}
