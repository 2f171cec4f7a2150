package dev.tarn.mysql.replica;

import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.Unfollowable;
import dev.tarn.mysql.binlog.Position;
import dev.tarn.mysql.binlog.Server;
import dev.tarn.mysql.schema.Column;
import dev.tarn.mysql.schema.NotUnderstood;
import dev.tarn.mysql.schema.Table;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.value.BadRows;
import dev.tarn.mysql.value.Row;
import dev.tarn.mysql.value.TextValues;
import dev.tarn.mysql.wire.Payload;
import dev.tarn.mysql.wire.Refusal;
import dev.tarn.type.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Reads some tables as they were at one position of the log, and blocks no writer.
///
/// MariaDB tells the position of a snapshot. Of MySQL's it is only known that it lies between two,
/// so the rows that changed between those are taken from the log instead.
final class Copy implements AutoCloseable {
    private static final int BATCH_ROWS = 4096;
    private static final int BATCH_BYTES = 1 << 20;

    private final Origin origin;
    private final Server server;
    private final Map<String, KnownTables.Entry> found = new TreeMap<>();
    private final Map<String, String> obstacles = new HashMap<>();
    private final Deque<String> waiting = new ArrayDeque<>();
    private final Position earliest;
    private final Position position;
    private final Overlap overlap;
    private boolean isReading;

    /// @param order in which to read the tables, of those that are `wanted`
    Copy(Origin origin, Predicate<String> wanted, Comparator<String> order) {
        this.origin = origin;
        server = origin.connect();
        try {
            server.checkSettings();
            earliest = server.startSnapshot();
            origin.list(server)
                    .forEach((label, id) -> {
                        if (wanted.test(label)) {
                            describe(label, id);
                        }
                    });
            position = server.isMariaDb() ? earliest : server.endOfLog();
            Map<String, KnownTables.Entry> readable = new HashMap<>(found);
            readable.keySet().removeAll(obstacles.keySet());
            readable.keySet().stream().sorted(order).forEach(waiting::add);
            overlap = new Overlap(origin, readable, earliest, position);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    Map<String, KnownTables.Entry> found() {
        return found;
    }

    /// By label, why a table is not read.
    Map<String, String> obstacles() {
        return obstacles;
    }

    /// The snapshot has all that came before this.
    Position earliest() {
        return earliest;
    }

    /// The rows are as of this, but for those of a table without transactions, which may be later.
    Position position() {
        return position;
    }

    /// All that the copy has seen came before this.
    Position horizon() {
        return server.endOfLog();
    }

    void skipRows() {
        waiting.clear();
    }

    /// Some rows of one table, or none at the end.
    Optional<TableChange.Changed> next() {
        if (waiting.isEmpty()) {
            return Optional.empty();
        }
        String label = waiting.getFirst();
        KnownTables.Entry entry = Objects.requireNonNull(found.get(label));
        try {
            return Optional.of(
                    new TableChange.Changed(label, Row.toBatch(read(label, entry), entry.shape())));
        } catch (BadRows bad) {
            throw new Unfollowable(Map.of(label, bad.reason()));
        }
    }

    @Override
    public void close() {
        server.close();
    }

    /// Reading a table keeps its definition from changing until the transaction ends.
    private void describe(String label, TableId id) {
        try {
            server.connection().query("SELECT * FROM " + id.toSql() + " LIMIT 0");
            String sql =
                    server.connection().query("SHOW CREATE TABLE " + id.toSql()).getFirst().get(1);
            Table table = Table.parse(sql, id.database());
            found.put(label, new KnownTables.Entry(id, table, table.shape(origin.zone())));
            table.obstacle().ifPresent(reason -> obstacles.put(label, reason));
        } catch (Refusal refusal) {
            if (!refusal.barsTable()) {
                throw refusal;
            }
            obstacles.put(label, refusal.text());
        } catch (NotUnderstood _) {
            obstacles.put(label, "Tarn cannot read its definition");
        }
    }

    private List<Row> read(String label, KnownTables.Entry entry) {
        List<Column> columns = entry.table().columns();
        if (!isReading) {
            String select =
                    columns.stream().map(TextValues::expression).collect(Collectors.joining(", "));
            isReading =
                    server.connection().start("SELECT " + select + " FROM " + entry.id().toSql());
        }
        List<Row> rows = new ArrayList<>();
        long byteCount = 0;
        while (rows.size() < BATCH_ROWS && byteCount < BATCH_BYTES) {
            Optional<Payload> cells = server.connection().nextRow();
            if (cells.isEmpty()) {
                isReading = false;
                rows.addAll(overlap.rowsOf(waiting.removeFirst()));
                break;
            }
            byteCount += cells.get().remaining();
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (Column column : columns) {
                Bytes cell = cells.get().cell();
                values.add(cell == null ? null : TextValues.read(cell, column.type()));
            }
            var row = new Row(values, 1);
            if (!overlap.replaces(label, row, entry.shape().key())) {
                rows.add(row);
            }
        }
        return rows;
    }
}
