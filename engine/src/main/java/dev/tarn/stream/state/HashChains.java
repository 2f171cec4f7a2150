package dev.tarn.stream.state;

import dev.tarn.stream.change.Ints;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.key.Hashing;
import java.util.Arrays;

/// Finds the slots that have a hash, in the order in which they were added. Those with the same 32
/// bits of it form a ring, and a table with linear probing has the first slot of each ring.
///
/// ```
/// | the 32 bits | first slot + 1, or 0 if empty |
/// ```
final class HashChains {
    private long[] table = new long[16];
    private int ringCount;
    private int[] tags = new int[0];
    private int[] next = new int[0];
    private int[] previous = new int[0];

    void grow(int capacity) {
        tags = Arrays.copyOf(tags, capacity);
        next = Arrays.copyOf(next, capacity);
        previous = Arrays.copyOf(previous, capacity);
    }

    void add(int[] slots, long[] hashes) {
        for (int row = 0; row < slots.length; row++) {
            int slot = slots[row];
            tags[slot] = (int) Hashing.mix(hashes[row]);
            int place = placeOf(tags[slot]);
            if (table[place] == 0) {
                next[slot] = slot;
                previous[slot] = slot;
                start(place, slot);
                if (2L * ++ringCount > table.length) {
                    widen();
                }
            } else {
                int first = (int) table[place] - 1;
                next[slot] = first;
                previous[slot] = previous[first];
                next[previous[first]] = slot;
                previous[first] = slot;
            }
        }
    }

    void remove(int[] slots) {
        for (int slot : slots) {
            int place = placeOf(tags[slot]);
            if (next[slot] == slot) {
                vacate(place);
                continue;
            }
            next[previous[slot]] = next[slot];
            previous[next[slot]] = previous[slot];
            if ((int) table[place] - 1 == slot) {
                start(place, next[slot]);
            }
        }
    }

    /// For each hash, the slots that may have it.
    Buckets candidates(long[] hashes) {
        // In a loop of their own, the look-ups wait for memory together.
        int[] firsts = new int[hashes.length];
        for (int row = 0; row < hashes.length; row++) {
            firsts[row] = (int) table[placeOf((int) Hashing.mix(hashes[row]))] - 1;
        }
        int[] starts = new int[hashes.length + 1];
        var slots = new Ints();
        for (int row = 0; row < hashes.length; row++) {
            for (int slot = firsts[row];
                    slot >= 0;
                    slot = next[slot] == firsts[row] ? -1 : next[slot]) {
                slots.add(slot);
            }
            starts[row + 1] = slots.size();
        }
        return new Buckets(starts, slots.drain());
    }

    long retainedBytes() {
        return (long) Long.BYTES * table.length + 3L * Integer.BYTES * tags.length;
    }

    private void start(int place, int slot) {
        table[place] = ((long) tags[slot] << Integer.SIZE) | (slot + 1);
    }

    private int placeOf(int tag) {
        int mask = table.length - 1;
        int place = tag & mask;
        while (table[place] != 0 && tagOf(table[place]) != tag) {
            place = (place + 1) & mask;
        }
        return place;
    }

    /// Moves back the entries that could otherwise not be reached (Knuth's algorithm R).
    private void vacate(int place) {
        int mask = table.length - 1;
        int hole = place;
        for (int later = (hole + 1) & mask; table[later] != 0; later = (later + 1) & mask) {
            if (((later - tagOf(table[later])) & mask) >= ((later - hole) & mask)) {
                table[hole] = table[later];
                hole = later;
            }
        }
        table[hole] = 0;
        ringCount--;
    }

    private void widen() {
        long[] old = table;
        table = new long[Capacity.checked(2L * old.length)];
        for (long entry : old) {
            if (entry != 0) {
                table[placeOf(tagOf(entry))] = entry;
            }
        }
    }

    private static int tagOf(long entry) {
        return (int) (entry >>> Integer.SIZE);
    }
}
