package dev.tarn.mysql.replica;

import dev.tarn.mysql.binlog.Position;
import java.util.HashMap;
import java.util.Map;

/// The tables that have been copied at a position which the log's reader has not reached.
final class Copies {
    private record Made(Position earliest, Position position, Position horizon) {}

    private final Map<String, Made> made = new HashMap<>();
    private Position reached;

    Copies(Position reached) {
        this.reached = reached;
    }

    void add(Copy copy) {
        var positions = new Made(copy.earliest(), copy.position(), copy.horizon());
        copy.found().keySet().forEach(label -> made.put(label, positions));
    }

    /// Says where the transaction that is read next begins.
    void moveTo(Position position) {
        reached = position;
        made.values().removeIf(copy -> !position.isBefore(copy.horizon()));
    }

    boolean areBehind() {
        return made.isEmpty();
    }

    /// Whether the table's copy has the rows of this transaction.
    boolean hasRows(String label) {
        Made copy = made.get(label);
        return copy != null && reached.isBefore(copy.position());
    }

    /// Whether it is sure to have all that this transaction did, logged or not.
    boolean hasAll(String label) {
        Made copy = made.get(label);
        return copy != null && reached.isBefore(copy.earliest());
    }

    /// Whether the table's definition may be later than this transaction.
    boolean isAhead(String label) {
        return made.containsKey(label);
    }
}
