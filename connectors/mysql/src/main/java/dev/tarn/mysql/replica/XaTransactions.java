package dev.tarn.mysql.replica;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Pauses the tables of transactions that commit in two phases. The log has their rows when they
/// are prepared, and a snapshot only once they are committed.
final class XaTransactions {
    private static final String REASON = "an XA transaction may have changed it";

    private final KnownTables tables;
    private final RowEvents rows;
    private final Map<String, Set<String>> prepared = new HashMap<>();
    private String current = "";

    XaTransactions(KnownTables tables, RowEvents rows) {
        this.tables = tables;
        this.rows = rows;
    }

    void end(String id) {
        current = id;
    }

    void prepare(boolean isCommitted) {
        if (!isCommitted) {
            prepared.put(current, rows.tablesOfTransaction());
            rows.lose(rows.tablesOfTransaction(), REASON);
        }
    }

    /// One that was prepared before the reading began may have changed any table.
    void finish(String id, boolean isCommitted) {
        Set<String> changed = Objects.requireNonNullElseGet(prepared.remove(id), tables::labels);
        if (isCommitted) {
            rows.lose(changed, REASON);
        }
    }
}
