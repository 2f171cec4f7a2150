package dev.tarn.mysql.cdc;

import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/// The share of a replica's changes that one `mysql-cdc` table has.
final class CdcReader implements ChangeReader {
    private final SharedReplica replica;
    private final CdcOptions options;
    private final List<Field> fields;
    private final Pattern labels;
    private final Map<TableShape, Conversion> conversions = new HashMap<>();
    private final Deque<Batch> ready = new ArrayDeque<>();

    CdcReader(SharedReplica replica, CdcOptions options, List<Field> fields) {
        this.replica = replica;
        this.options = options;
        this.fields = fields;
        labels = Pattern.compile("(?:" + options.databases() + ")\\.(?:" + options.tables() + ")");
    }

    boolean readsDatabase(String database) {
        return options.databases().matcher(database).matches();
    }

    boolean reads(String label) {
        return labels.matcher(label).matches();
    }

    String describe() {
        return options.databases() + "." + options.tables();
    }

    void take(String label, TableShape shape, Batch rows) {
        try {
            ready.add(
                    conversions
                            .computeIfAbsent(
                                    shape, _ -> new Conversion(shape, fields, options.zone()))
                            .apply(rows));
        } catch (SqlError error) {
            throw error.within("in MySQL's table " + label);
        }
    }

    boolean hasRows() {
        return !ready.isEmpty();
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        replica.advance(patience);
        return Optional.ofNullable(ready.poll()).map(rows -> new Chunk(0, rows));
    }

    @Override
    public boolean hasEnded() {
        return replica.hasEnded();
    }

    @Override
    public boolean hasCaughtUp() {
        return replica.hasCaughtUp();
    }

    @Override
    public boolean isBetweenTransactions() {
        return replica.isBetweenTransactions();
    }

    @Override
    public void savePosition() {
        replica.savePosition();
    }

    @Override
    public Optional<Duration> lag() {
        return replica.lag();
    }

    @Override
    public void close() {
        replica.close();
    }
}
