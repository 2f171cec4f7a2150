package dev.tarn.stream.state;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Ints;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The rows of a [StateTable] that are in memory, with what they owe to the stored ones and which
/// stored ones they stand for.
final class StateCache {
    private static final int WRITTEN_ROWS = 1 << 19;
    private static final int LEAST_BULK_ROWS = 1 << 8;
    private static final int KEY_COLUMNS = 3;

    final SlotTable rows;

    private final StateShape shape;
    private final StoredState stored;

    /// No stored row with this id or a greater one is unknown here.
    private final long firstOwnId;

    private final KeyIndex loadedIds = KeyIndex.of(StateShape.longs(1));
    private final KeyIndex loadedLocators = KeyIndex.of(StateShape.longs(1));
    private long unloadedRows;
    private long earliestUnloadedDue = Long.MIN_VALUE;
    private long nextId;

    private final BitSet isStored = new BitSet();
    private final BitSet isChanged = new BitSet();
    private final Ints changed = new Ints();
    private final List<Batch> removedKeys = new ArrayList<>();
    private long removedRows;

    StateCache(StateShape shape, StoredState stored, long leastId) {
        this.shape = shape;
        this.stored = stored;
        rows = new SlotTable(shape);
        unloadedRows = stored.rowCount();
        firstOwnId = Math.max(leastId, stored.nextId());
        nextId = firstOwnId;
    }

    long nextId() {
        return nextId;
    }

    int[] add(Batch added) {
        long[] ids = new long[added.rowCount()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = nextId++;
        }
        int[] slots = rows.add(added, ids);
        noteChanged(slots);
        return slots;
    }

    void remove(int[] slots) {
        int[] written =
                isStored.isEmpty()
                        ? new int[0]
                        : Arrays.stream(slots).filter(isStored::get).toArray();
        if (written.length > 0) {
            removedKeys.add(keysOf(written));
            removedRows += written.length;
            Arrays.stream(written).forEach(isStored::clear);
        }
        rows.remove(slots);
    }

    void noteChanged(int[] slots) {
        for (int slot : slots) {
            noteChanged(slot);
        }
    }

    void noteChanged(int slot) {
        if (!isChanged.get(slot)) {
            isChanged.set(slot);
            changed.add(slot);
        }
    }

    boolean isComplete() {
        return unloadedRows == 0;
    }

    /// Whether rows may lie in another order than that of their ids.
    boolean hasLoaded() {
        return loadedIds.size() > 0;
    }

    void loadKeys(Batch keys) {
        long[] locators = shape.locators(keys);
        int known = loadedLocators.size();
        int[] numbers = loadedLocators.add(List.of(LongVector.of(locators)));
        if (loadedLocators.size() > known) {
            take(
                    stored.find(
                            List.of(
                                    Rows.take(
                                            locators,
                                            KeyIndex.firstRows(
                                                    numbers, known, loadedLocators.size())))));
        }
    }

    void loadIdentities(Batch wanted) {
        take(stored.find(List.of(shape.locators(wanted), shape.details(wanted))));
    }

    /// Loads about `mostRows` of those that are due by `time`, the earliest first, and gives the
    /// time up to which all are now in memory.
    long loadDue(long time, int mostRows, boolean splitsTies) {
        if (isComplete() || earliestUnloadedDue > time) {
            return time;
        }
        var earliest = new PriorityQueue<Long>(Comparator.reverseOrder());
        long[] afterwards = {StateTable.NEVER};
        stored.forEachDue((id, due) -> {
            if ((earliest.size() < mostRows || due < earliest.element()) && isUnloaded(id)) {
                if (due > time) {
                    afterwards[0] = Math.min(afterwards[0], due);
                } else {
                    earliest.add(due);
                }
                if (earliest.size() > mostRows) {
                    earliest.remove();
                }
            }
        });
        boolean isAll = earliest.size() < mostRows;
        long limit = isAll ? time : earliest.element();
        int[] ties = {0};
        if (!earliest.isEmpty()) {
            take(
                    stored.findDue((id, due) ->
                            due <= limit
                                    && isUnloaded(id)
                                    && (due < limit || !splitsTies || ties[0]++ < mostRows)));
        }
        earliestUnloadedDue = isAll ? afterwards[0] : limit;
        return limit;
    }

    boolean hasChanges() {
        return changed.size() > 0 || removedRows > 0;
    }

    /// Writes the rows that have changed, and deletes those that have gone.
    void save() {
        int[] all = changed.drain();
        // Not `clear()`, whose cost is that of all the slots.
        Arrays.stream(all).forEach(isChanged::clear);
        int[] slots = Arrays.stream(all).filter(rows::holds).toArray();
        // Many rows that replace none are worth a write of their own, which looks for no older
        // ones.
        int[] unstored = Arrays.stream(slots).filter(slot -> !isStored.get(slot)).toArray();
        boolean isBulk = unstored.length >= LEAST_BULK_ROWS;
        int[] others = isBulk ? Arrays.stream(slots).filter(isStored::get).toArray() : slots;
        Arrays.stream(slots).forEach(isStored::set);
        Batch deletions =
                stored.deletions(Changes.concat(StateShape.longs(KEY_COLUMNS), removedKeys));
        removedKeys.clear();
        removedRows = 0;
        if (others.length <= WRITTEN_ROWS) {
            stored.write(
                    Stream.of(
                            Changes.concat(
                                    stored.storedTypes(), List.of(deletions, upserts(others)))),
                    /* isNew= */ false);
        } else {
            stored.write(Stream.concat(Stream.of(deletions), inBlocks(others)), /* isNew= */ false);
        }
        if (isBulk) {
            stored.write(inBlocks(unstored), /* isNew= */ true);
        }
    }

    /// In the order of the stored key, so that they make one part however many they are.
    private Stream<Batch> inBlocks(int[] unsorted) {
        int[] slots = unsorted.length <= WRITTEN_ROWS ? unsorted : sorted(unsorted);
        return IntStream.range(0, Math.ceilDiv(slots.length, WRITTEN_ROWS))
                .mapToObj(block ->
                        upserts(
                                Arrays.copyOfRange(
                                        slots,
                                        block * WRITTEN_ROWS,
                                        Math.min(slots.length, (block + 1) * WRITTEN_ROWS))));
    }

    private int[] sorted(int[] slots) {
        List<SortColumn> key =
                keysOf(slots).columns().stream()
                        .map(column -> SortColumn.ascending(IntegerType.BIGINT, column))
                        .toList();
        return Rows.take(slots, RadixSorter.sort(key, slots.length, Threads.CALLER).order());
    }

    private Batch keysOf(int[] slots) {
        return stored.keysOf(
                rows.read(slots, 0, Math.max(shape.keyCount(), shape.identityCount())),
                rows.ids(slots));
    }

    private Batch upserts(int[] slots) {
        return stored.upserts(
                rows.read(slots, 0, shape.types().size()),
                rows.ids(slots),
                Arrays.stream(slots).mapToLong(rows.deadlines()::of).toArray());
    }

    long rowCount() {
        return rows.rowCount() + unloadedRows;
    }

    long retainedBytes() {
        return rows.retainedBytes()
                + loadedIds.retainedBytes()
                + loadedLocators.retainedBytes()
                + removedRows * KEY_COLUMNS * Long.BYTES;
    }

    private boolean isUnloaded(long id) {
        return id < firstOwnId
                && (!hasLoaded()
                        || loadedIds.find(List.of(LongVector.of(id)))[0] == KeyIndex.MISSING);
    }

    /// A row that has been here before is either here still, or has been removed.
    private void take(StoredState.Loaded found) {
        long[] ids = found.ids();
        int[] numbers = loadedIds.find(List.of(LongVector.of(ids)));
        int[] fresh =
                Changes.where(
                        ids.length,
                        row -> ids[row] < firstOwnId && numbers[row] == KeyIndex.MISSING);
        if (fresh.length > 0) {
            long[] freshIds = Rows.take(ids, fresh);
            loadedIds.add(List.of(LongVector.of(freshIds)));
            int[] slots = rows.add(found.rows().filter(fresh), freshIds);
            rows.deadlines().set(slots, Rows.take(found.dues(), fresh));
            Arrays.stream(slots).forEach(isStored::set);
            unloadedRows -= fresh.length;
        }
    }
}
