package dev.tarn.stream.state;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Ints;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.Hashing;
import java.util.Arrays;
import java.util.List;

/// Rows in memory, each in a numbered slot that is used again once the row has gone.
final class SlotTable {
    private static final long FREE = -1;

    private final StateShape shape;
    private final List<SlotColumn> columns;
    private final HashChains byKey = new HashChains();
    private final HashChains byIdentity = new HashChains();
    private final Deadlines deadlines = new Deadlines();
    private final Ints free = new Ints();
    private long[] ids = new long[0];
    private int slotCount;

    SlotTable(StateShape shape) {
        this.shape = shape;
        columns = shape.types().stream().map(SlotColumn::of).toList();
    }

    int[] add(Batch rows, long[] newIds) {
        int[] slots = claim(rows.rowCount());
        SlotColumn.scatter(newIds, slots, ids);
        for (int column = 0; column < columns.size(); column++) {
            columns.get(column).set(slots, rows.column(column));
        }
        long[] locators = shape.locators(rows);
        byKey.add(slots, locators);
        if (shape.hasIdentityBeyondKey()) {
            byIdentity.add(slots, identityHashes(locators, rows));
        }
        return slots;
    }

    void remove(int[] slots) {
        byKey.remove(slots);
        if (shape.hasIdentityBeyondKey()) {
            byIdentity.remove(slots);
        }
        columns.forEach(column -> column.clear(slots));
        deadlines.clear(slots);
        for (int slot : slots) {
            assert holds(slot) : "a row is removed twice";
            ids[slot] = FREE;
            free.add(slot);
        }
    }

    Buckets withKeys(Batch keys) {
        return verified(byKey.candidates(shape.locators(keys)), shape.keyTypes(), keys);
    }

    /// For each row, the slot with its identity, or [StateTable#MISSING].
    int[] withIdentities(Batch rows) {
        long[] locators = shape.locators(rows);
        Buckets found =
                verified(
                        shape.hasIdentityBeyondKey()
                                ? byIdentity.candidates(identityHashes(locators, rows))
                                : byKey.candidates(locators),
                        shape.identityTypes(),
                        rows);
        int[] slots = new int[rows.rowCount()];
        for (int row = 0; row < slots.length; row++) {
            slots[row] =
                    found.sizeOf(row) == 0 ? StateTable.MISSING : found.rows()[found.starts()[row]];
        }
        return slots;
    }

    SlotColumn column(int index) {
        return columns.get(index);
    }

    /// The columns from `from` up to `to`.
    Batch read(int[] slots, int from, int to) {
        return Batch.of(
                slots.length,
                columns.subList(from, to).stream().map(column -> column.read(slots)).toList());
    }

    long[] ids(int[] slots) {
        return Rows.take(ids, slots);
    }

    boolean holds(int slot) {
        return ids[slot] != FREE;
    }

    int rowCount() {
        return slotCount - free.size();
    }

    Deadlines deadlines() {
        return deadlines;
    }

    long retainedBytes() {
        long bytes =
                byKey.retainedBytes()
                        + byIdentity.retainedBytes()
                        + deadlines.retainedBytes()
                        + (long) Long.BYTES * ids.length;
        for (SlotColumn column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }

    private long[] identityHashes(long[] locators, Batch rows) {
        long[] hashes = shape.details(rows);
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] += Hashing.mix(locators[row]);
        }
        return hashes;
    }

    /// Without the candidates that only share a hash with what is wanted.
    private Buckets verified(Buckets candidates, List<Type> types, Batch wanted) {
        int[] owners = Grouped.bucketOfEach(candidates);
        int[] same =
                Rows.where(
                        Changes.same(
                                types,
                                read(candidates.rows(), 0, types.size()),
                                wanted.take(owners)),
                        true);
        return same.length == owners.length
                ? candidates
                : new Buckets(
                        Buckets.of(Rows.take(owners, same), wanted.rowCount()).starts(),
                        Rows.take(candidates.rows(), same));
    }

    private int[] claim(int count) {
        long needed = (long) slotCount + Math.max(0, count - free.size());
        if (needed > ids.length) {
            int capacity = Capacity.grow(ids.length, needed);
            ids = Arrays.copyOf(ids, capacity);
            columns.forEach(column -> column.grow(capacity));
            byKey.grow(capacity);
            byIdentity.grow(shape.hasIdentityBeyondKey() ? capacity : 0);
        }
        int[] slots = new int[count];
        int reused = Math.min(count, free.size());
        // Backwards, so that rows which went together are followed by rows that lie together.
        for (int row = reused - 1; row >= 0; row--) {
            slots[row] = free.removeLast();
        }
        for (int row = reused; row < count; row++) {
            slots[row] = slotCount++;
        }
        return slots;
    }
}
