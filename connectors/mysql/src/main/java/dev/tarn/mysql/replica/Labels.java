package dev.tarn.mysql.replica;

import dev.tarn.mysql.schema.TableId;
import java.util.Optional;

/// Finds the tables that the log names.
record Labels(Scope scope, boolean ignoresCase) {
    Optional<String> of(TableId table) {
        return scope.labelOf(folded(table));
    }

    boolean areSame(TableId first, TableId second) {
        return folded(first).equals(folded(second));
    }

    private TableId folded(TableId table) {
        return ignoresCase ? table.inLowerCase() : table;
    }
}
