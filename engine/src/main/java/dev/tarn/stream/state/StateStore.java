package dev.tarn.stream.state;

import dev.tarn.catalog.TableName;
import dev.tarn.connector.Bookmarks;
import dev.tarn.execute.memory.Memory;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// All the state of one job or view: the tables of one hidden database, and their share of memory.
public final class StateStore implements AutoCloseable {
    private static final int LOADED_BYTES_PER_ROW = 1 << 10;
    private static final int LEAST_PORTION_ROWS = 4;

    private final String database;
    private final Supplier<Memory> accounts;
    private final boolean keepsLittle;
    private final Map<String, StateTable> tables = new LinkedHashMap<>();
    private final Set<StateTable> inUse = new HashSet<>();
    private final StateTable bookmarks;
    private Memory memory;
    private Optional<Ledger> ledger = Optional.empty();

    /// @param accounts gives an empty account under the memory limit of the moment
    /// @param keepsLittle whether to keep no more in memory than one thread may use, as befits
    ///   state that is idle most of the time
    public StateStore(String database, Supplier<Memory> accounts, boolean keepsLittle) {
        this.database = database;
        this.accounts = accounts;
        this.keepsLittle = keepsLittle;
        memory = accounts.get();
        bookmarks = named("bookmarks", StoredBookmarks.SHAPE, Duration.ZERO);
    }

    /// Says where state is read and written from now on.
    public void use(Ledger current) {
        ledger = Optional.of(current);
    }

    /// A table that is known by its purpose and by how many were made before it.
    public StateTable create(String purpose, StateShape shape) {
        return named(tables.size() + " " + purpose, shape, Duration.ZERO);
    }

    /// A table with a name that others can find it by.
    ///
    /// @param retention how long its history is kept, for others to follow
    public StateTable named(String name, StateShape shape, Duration retention) {
        var stored =
                new StoredState(
                        new TableName(database, name),
                        shape,
                        retention,
                        () -> ledger.orElseThrow());
        var table =
                new StateTable(
                        shape,
                        stored,
                        () ->
                                Math.clamp(
                                        memory.workBytes() / LOADED_BYTES_PER_ROW,
                                        LEAST_PORTION_ROWS,
                                        Integer.MAX_VALUE));
        tables.put(name, table);
        return table;
    }

    public Bookmarks bookmarks(String owner) {
        return new StoredBookmarks(bookmarks, owner);
    }

    /// The names and the types of the tables. State fits only a plan that gives the same.
    public String signature() {
        return tables.entrySet().stream()
                .map(table -> table.getKey() + " " + table.getValue().shape().types())
                .collect(Collectors.joining("\n"));
    }

    /// Does work that holds slots of `used`, and then spills if memory is short.
    public void during(List<StateTable> used, Runnable work) {
        inUse.addAll(used);
        try {
            work.run();
        } finally {
            used.forEach(inUse::remove);
        }
        if (!used.isEmpty()) {
            relieve();
        }
    }

    public boolean hasChanges() {
        return tables.values().stream().anyMatch(StateTable::hasChanges);
    }

    /// Writes what has changed since the last time.
    public void save() {
        tables.values().forEach(StateTable::save);
    }

    public long rowCount() {
        return tables.values().stream()
                .filter(table -> table != bookmarks)
                .mapToLong(StateTable::knownRowCount)
                .sum();
    }

    public long retainedBytes() {
        return tables.values().stream().mapToLong(StateTable::retainedBytes).sum();
    }

    @Override
    public void close() {
        memory.close();
    }

    private void relieve() {
        memory.close();
        memory = accounts.get();
        while ((keepsLittle && retainedBytes() > memory.workBytes())
                || !memory.tryKeep(retainedBytes())) {
            Optional<StateTable> largest =
                    tables.values().stream()
                            .filter(table -> table.retainedBytes() > 0 && !inUse.contains(table))
                            .max(Comparator.comparingLong(StateTable::retainedBytes));
            if (largest.isEmpty()) {
                return;
            }
            largest.get().evict();
        }
    }
}
