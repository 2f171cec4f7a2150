package dev.tarn.mysql.replica;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.mysql.binlog.Binlog;
import dev.tarn.mysql.binlog.Event;
import dev.tarn.mysql.binlog.Position;
import dev.tarn.mysql.binlog.Server;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.value.BadRows;
import dev.tarn.mysql.value.Row;
import dev.tarn.mysql.value.RowImages;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The last row of each key that changed between two positions, which a snapshot may or may not
/// have seen.
final class Overlap {
    private static final long MOST_BYTES = 16 << 20;
    private static final Duration PATIENCE = Duration.ofMillis(50);

    private final Map<String, Map<List<@Nullable Object>, Row>> lastRows = new HashMap<>();
    private long byteCount;

    Overlap(Origin origin, Map<String, KnownTables.Entry> tables, Position from, Position to) {
        if (!from.isBefore(to)) {
            return;
        }
        try (Server server = origin.connect();
                var log = new Binlog(server, from)) {
            var labels = new Labels(origin.scope(), server.ignoresCase());
            while (log.position().isBefore(to)) {
                origin.cancellation().check();
                if (log.poll(PATIENCE).orElse(null) instanceof Event.RowChanges event) {
                    labels.of(new TableId(event.database(), event.table()))
                            .filter(tables::containsKey)
                            .ifPresent(label ->
                                    add(label, Objects.requireNonNull(tables.get(label)), event));
                }
            }
        }
    }

    boolean replaces(String label, Row row, List<Integer> key) {
        Map<List<@Nullable Object>, Row> rows = lastRows.get(label);
        return rows != null && rows.containsKey(row.at(key));
    }

    List<Row> rowsOf(String label) {
        return lastRows.getOrDefault(label, Map.of()).values().stream()
                .filter(row -> row.weight() > 0)
                .toList();
    }

    private void add(String label, KnownTables.Entry entry, Event.RowChanges event) {
        byteCount += event.images().length();
        if (byteCount > MOST_BYTES) {
            throw SqlError.of(ErrorCode.CONFLICT, "a large transaction met the start of a copy");
        }
        Map<List<@Nullable Object>, Row> rows =
                lastRows.computeIfAbsent(label, _ -> new HashMap<>());
        try {
            RowImages.read(event, entry.table())
                    .forEach(row -> rows.put(row.at(entry.shape().key()), row));
        } catch (BadRows bad) {
            throw SqlError.of(
                    ErrorCode.CONFLICT, "%s changed as its copy began: %s", label, bad.reason());
        }
    }
}
