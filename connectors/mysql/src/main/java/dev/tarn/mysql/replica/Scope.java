package dev.tarn.mysql.replica;

import dev.tarn.mysql.schema.TableId;
import java.util.Optional;

/// Which tables to follow, and what to call them.
public interface Scope {
    boolean hasDatabase(String database);

    /// Empty for a table that is not to be followed.
    Optional<String> labelOf(TableId table);
}
