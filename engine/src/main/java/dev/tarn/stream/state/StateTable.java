package dev.tarn.stream.state;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Rows that an operator remembers, found by their key or by the time at which they are due. A row
/// is named by its *slot* until the operator's turn ends, and by its *id* for good. Ids rise in the
/// order in which rows are added.
public final class StateTable {
    public static final int MISSING = -1;

    /// The due time of a row that has none.
    public static final long NEVER = Long.MAX_VALUE;

    private final StateShape shape;
    private final StoredState stored;
    private final IntSupplier portionRows;
    private Optional<StateCache> cache = Optional.empty();
    private long leastId;
    private long evictedRows;
    private boolean isMade;

    StateTable(StateShape shape, StoredState stored, IntSupplier portionRows) {
        this.shape = shape;
        this.stored = stored;
        this.portionRows = portionRows;
    }

    public StateShape shape() {
        return shape;
    }

    /// For each of the distinct `keys`, the slots of its rows, oldest first.
    public Buckets find(Batch keys) {
        StateCache rows = cache();
        if (!rows.isComplete()) {
            rows.loadKeys(keys);
        }
        Buckets found = rows.rows.withKeys(keys);
        if (!rows.hasLoaded()) {
            return found;
        }
        long[] owners = Arrays.stream(Grouped.bucketOfEach(found)).asLongStream().toArray();
        return new Buckets(found.starts(), sorted(found.rows(), owners));
    }

    /// For each row, the slot of the one with its identity, or [#MISSING].
    public int[] findEach(Batch wanted) {
        StateCache rows = cache();
        int[] slots = rows.rows.withIdentities(wanted);
        int[] missing =
                rows.isComplete()
                        ? new int[0]
                        : Changes.where(slots.length, row -> slots[row] == MISSING);
        if (missing.length == 0) {
            return slots;
        }
        rows.loadIdentities(wanted.take(missing));
        return rows.rows.withIdentities(wanted);
    }

    /// The slots of some of the rows that are due by `time`, or none if there are none.
    public int[] anyDue(long time) {
        long reached = Math.min(time, NEVER - 1);
        int[] slots = cache().rows.deadlines().reachedBy(reached);
        if (slots.length == 0) {
            cache().loadDue(reached, portionRows.getAsInt(), /* splitsTies= */ true);
            slots = cache().rows.deadlines().reachedBy(reached);
        }
        return inOrder(slots);
    }

    /// The same for the earliest, with all their ties, in the order of their times and then of
    /// their ids.
    public int[] firstDue(long time) {
        long reached =
                cache().loadDue(
                                Math.min(time, NEVER - 1),
                                portionRows.getAsInt(),
                                /* splitsTies= */ false);
        return inOrder(cache().rows.deadlines().reachedBy(reached));
    }

    /// Takes the first columns of `rows`, as many as the table has.
    public int[] add(Batch rows) {
        return cache().add(rows);
    }

    public void remove(int[] slots) {
        cache().remove(slots);
    }

    public Batch read(int[] slots) {
        return read(slots, 0, shape.types().size());
    }

    /// The columns from `from` up to `to`.
    public Batch read(int[] slots, int from, int to) {
        return cache().rows.read(slots, from, to);
    }

    /// The first `width` columns, each read when it is asked for, which must be before the slots
    /// change.
    public Batch lazily(int[] slots, int width) {
        return Batch.of(
                slots.length,
                IntStream.range(0, width)
                        .mapToObj(column -> new Unread(cache().rows.column(column), slots))
                        .toList());
    }

    private record Unread(SlotColumn column, int[] slots) implements LazyVector {
        @Override
        public Vector load() {
            return column.read(slots);
        }

        @Override
        public Vector take(int[] rows) {
            return column.read(Rows.take(slots, rows));
        }
    }

    /// Changes a column outside the identity.
    public void set(int column, int[] slots, Vector values) {
        cache().rows.column(column).set(slots, values);
        cache().noteChanged(slots);
    }

    /// For a column of integers that are never NULL.
    public long longAt(int column, int slot) {
        return ((SlotColumn.Longs) cache().rows.column(column)).values[slot];
    }

    public void setLong(int column, int slot, long value) {
        ((SlotColumn.Longs) cache().rows.column(column)).values[slot] = value;
        cache().noteChanged(slot);
    }

    public void setDue(int[] slots, long[] times) {
        cache().rows.deadlines().set(slots, times);
        cache().noteChanged(slots);
    }

    public long[] ids(int[] slots) {
        return cache().rows.ids(slots);
    }

    /// The id that the next row will get.
    public long nextId() {
        return cache().nextId();
    }

    public boolean isEmpty() {
        return cache().rowCount() == 0;
    }

    /// Reads nothing, so it is 0 until the table is first used.
    long knownRowCount() {
        return cache.map(StateCache::rowCount).orElse(evictedRows);
    }

    long retainedBytes() {
        return cache.map(StateCache::retainedBytes).orElse(0L);
    }

    boolean hasChanges() {
        return cache.filter(StateCache::hasChanges).isPresent();
    }

    void save() {
        isMade = isMade || stored.exists();
        if (hasChanges() || !isMade) {
            cache().save();
        }
    }

    void evict() {
        if (cache.isPresent()) {
            if (hasChanges()) {
                cache().save();
            }
            leastId = nextId();
            evictedRows = knownRowCount();
            cache = Optional.empty();
        }
    }

    private StateCache cache() {
        if (cache.isEmpty()) {
            cache = Optional.of(new StateCache(shape, stored, leastId));
        }
        return cache.get();
    }

    private int[] inOrder(int[] due) {
        return sorted(due, Arrays.stream(due).mapToLong(cache().rows.deadlines()::of).toArray());
    }

    /// By `keys`, and then by id.
    private int[] sorted(int[] slots, long[] keys) {
        List<SortColumn> order =
                Stream.of(keys, ids(slots))
                        .map(values ->
                                SortColumn.ascending(IntegerType.BIGINT, LongVector.of(values)))
                        .toList();
        return slots.length < 2
                ? slots
                : Rows.take(slots, RadixSorter.sort(order, slots.length, Threads.CALLER).order());
    }
}
