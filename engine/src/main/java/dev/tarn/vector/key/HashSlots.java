package dev.tarn.vector.key;

import dev.tarn.vector.Capacity;

/// The slots of a table with linear probing. Each holds half a hash beside its key's number, so
/// that probing seldom looks at a wrong key and growing looks at none.
///
/// ```
/// | low 32 bits of the hash | number + 1, or 0 if empty |
/// ```
final class HashSlots {
    /// A table with fewer grows in larger steps.
    private static final int SMALL_SLOTS = 1 << 13;

    private long[] slots = new long[16];
    private int count;

    /// Keeps the JIT from dropping the reads of [#prepareFor].
    @SuppressWarnings("unused")
    private long lastRead;

    /// Reads the slot of each hash, in a loop that lets the processor wait for many at once. Adding
    /// them one by one then finds the slots in a cache.
    void prepareFor(long[] hashes) {
        long sum = 0;
        for (int row = 0; slots.length > SMALL_SLOTS && row < hashes.length; row++) {
            sum += slots[(int) hashes[row] & (slots.length - 1)];
        }
        lastRead = sum;
    }

    /// For each hash, the number of the first key that may have it, or [KeyIndex#MISSING].
    int[] candidates(long[] hashes) {
        prepareFor(hashes);
        int[] ids = new int[hashes.length];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = idAt(first(hashes[row]));
        }
        return ids;
    }

    /// The first slot, from where `hash` belongs, that is empty or has that hash.
    int first(long hash) {
        return next((int) hash - 1, hash);
    }

    int next(int slot, long hash) {
        int mask = slots.length - 1;
        int candidate = (slot + 1) & mask;
        while (slots[candidate] != 0 && (int) (slots[candidate] >>> 32) != (int) hash) {
            candidate = (candidate + 1) & mask;
        }
        return candidate;
    }

    /// The number in a slot, or [KeyIndex#MISSING].
    int idAt(int slot) {
        return (int) slots[slot] - 1;
    }

    /// Fills an empty slot, after which earlier slot numbers mean nothing.
    void put(int slot, long hash, int id) {
        slots[slot] = (hash << 32) | (id + 1);
        if (2L * ++count > slots.length) {
            grow();
        }
    }

    long retainedBytes() {
        return (long) Long.BYTES * slots.length;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[Capacity.checked((old.length < SMALL_SLOTS ? 8L : 2L) * old.length)];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }
}
