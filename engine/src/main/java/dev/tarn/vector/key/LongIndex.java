package dev.tarn.vector.key;

import dev.tarn.type.Type;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/// Keys of one 64-bit column. While they lie close together, as ids and dates do, a key's distance
/// from the lowest is its slot. Once they spread out, slots are found by hashing and linear
/// probing.
final class LongIndex implements KeyIndex {
    private static final int ALWAYS_DIRECT_SLOTS = 1 << 18;
    private static final int DIRECT_SLOTS_PER_KEY = 16;
    private static final int MOST_SLOTS = 1 << 30;

    private final Type type;

    /// Each slot holds its key's number plus one, so that 0 is empty. Direct slots have one more at
    /// the end, which stays empty.
    private int[] slots = new int[1];

    private long[] keysById = new long[16];

    /// The keys that have a direct slot, unless slots are found by hashing.
    private Optional<LongRange> direct = Optional.of(new LongRange(0, -1));

    private LongRange seen = LongRange.of(new long[0]);
    private int nullId = MISSING;
    private int size;

    LongIndex(Type type) {
        this.type = type;
    }

    @Override
    public int[] add(List<Vector> keys) {
        var column = (LongVector) Ordering.normalize(type, keys.getFirst());
        makeRoom(column);
        int[] ids = find(column);
        int[] newRows = KeyIndex.rowsMissed(ids);
        int from = 0;
        if (nullId == MISSING && column.nulls().any()) {
            // NULL takes its number in its turn, and its rows then drop out.
            int firstNull = column.nulls().rows()[0];
            newRows = Rows.take(newRows, column.nulls().take(newRows).otherRows(newRows.length));
            from = -Arrays.binarySearch(newRows, firstNull) - 1;
            add(column.values(), newRows, 0, from, ids);
            nullId = size++;
            numberNulls(column, ids);
        }
        add(column.values(), newRows, from, newRows.length, ids);
        return ids;
    }

    @Override
    public int[] find(List<Vector> keys) {
        return find((LongVector) Ordering.normalize(type, keys.getFirst()));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Vector keys(int column) {
        var nullRows = new BitSet(0);
        if (nullId != MISSING) {
            nullRows.set(nullId);
        }
        return new LongVector(Arrays.copyOf(keysById, size), Nulls.of(nullRows));
    }

    @Override
    public long retainedBytes() {
        return (long) Integer.BYTES * slots.length + (long) Long.BYTES * keysById.length;
    }

    private int[] find(LongVector column) {
        int[] ids =
                direct.isPresent()
                        ? findDirectly(column.values(), direct.get())
                        : findByHash(column.values());
        numberNulls(column, ids);
        return ids;
    }

    private void numberNulls(LongVector column, int[] ids) {
        for (int row : column.nulls().rows()) {
            ids[row] = nullId;
        }
    }

    private void add(long[] values, int[] rows, int from, int to, int[] ids) {
        size =
                direct.isPresent()
                        ? addDirectly(values, rows, from, to, ids)
                        : addByHash(values, rows, from, to, ids);
    }

    /// Gives the new size. A key may come again at no foreseeable row, so it does not branch on
    /// that.
    private int addDirectly(long[] values, int[] rows, int from, int to, int[] ids) {
        long lowest = direct.orElseThrow().lowest();
        int count = size;
        for (int index = from; index < to; index++) {
            long key = values[rows[index]];
            int slot = (int) (key - lowest);
            int known = slots[slot];
            int isNew = (known - 1) >> 31;
            keysById[count] = key;
            count -= isNew;
            known |= count & isNew;
            slots[slot] = known;
            ids[rows[index]] = known - 1;
        }
        return count;
    }

    private int addByHash(long[] values, int[] rows, int from, int to, int[] ids) {
        int count = size;
        for (int index = from; index < to; index++) {
            long key = values[rows[index]];
            int slot = slotOf(key);
            if (slots[slot] == 0) {
                keysById[count] = key;
                slots[slot] = ++count;
            }
            ids[rows[index]] = slots[slot] - 1;
        }
        return count;
    }

    private int[] findDirectly(long[] values, LongRange range) {
        int[] ids = new int[values.length];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = slots[(int) range.placeOf(values[row])] - 1;
        }
        return ids;
    }

    /// The first loop waits for all rows' slots at once, and the second then finds them in a cache.
    private int[] findByHash(long[] values) {
        int[] ids = new int[values.length];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = slots[homeOf(values[row])] - 1;
        }
        for (int row = 0; row < ids.length; row++) {
            if (ids[row] != MISSING && keysById[ids[row]] != values[row]) {
                ids[row] = slots[slotOf(values[row])] - 1;
            }
        }
        return ids;
    }

    private int homeOf(long key) {
        return (int) Hashing.mix(key) & (slots.length - 1);
    }

    /// The hashed slot that holds `key`, or the empty one where it belongs.
    private int slotOf(long key) {
        int slot = homeOf(key);
        while (slots[slot] != 0 && keysById[slots[slot] - 1] != key) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private void makeRoom(LongVector column) {
        long mostKeys = (long) size + column.size();
        if (mostKeys > keysById.length) {
            keysById = Arrays.copyOf(keysById, Capacity.grow(keysById.length, mostKeys));
        }

        seen = seen.union(LongRange.of(column.presentValues()));
        boolean fits =
                direct.isPresent() ? direct.get().encloses(seen) : 2 * mostKeys <= slots.length;
        if (!fits && seen.lowest() <= seen.highest()) {
            rebuild(mostKeys);
        }
    }

    private void rebuild(long mostKeys) {
        long span = seen.highest() - seen.lowest();
        long affordable =
                Math.clamp(DIRECT_SLOTS_PER_KEY * mostKeys, ALWAYS_DIRECT_SLOTS, MOST_SLOTS / 4);
        if (span >= 0
                && span < affordable
                && seen.lowest() > Long.MIN_VALUE / 2
                && seen.highest() < Long.MAX_VALUE / 2) {
            // Keys that arrive in batches get a margin on each side, so that rebuilding stays rare.
            long margin = size == 0 ? 0 : span / 2;
            var range = new LongRange(seen.lowest() - margin, seen.highest() + margin);
            direct = Optional.of(range);
            slots = new int[(int) (span + 2 * margin + 2)];
        } else {
            direct = Optional.empty();
            slots = new int[Capacity.checked(Long.highestOneBit(mostKeys) * 4)];
        }
        for (int id = 0; id < size; id++) {
            if (id != nullId) {
                slots[
                                direct.isPresent()
                                        ? (int) direct.get().placeOf(keysById[id])
                                        : slotOf(keysById[id])] =
                        id + 1;
            }
        }
    }
}
