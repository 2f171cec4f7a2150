package dev.tarn.stream.state;

import dev.tarn.stream.change.Ints;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.Hashing;
import dev.tarn.vector.key.KeyIndex;
import java.util.Arrays;

/// Finds the slots that have a hash, in the order in which they were added. Those with the same 32
/// bits of it form a ring, and a table with linear probing has the first slot of each ring.
///
/// ```
/// | the 32 bits | first slot + 1, or 0 if empty |
/// ```
final class HashChains {
    private static final int PREPARED_ROWS = 256;

    /// Keeps the JIT from dropping the reads of [#prepareFor].
    @SuppressWarnings("unused")
    private long lastRead;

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
        int[] newTags = tagsOf(hashes);
        for (int row = 0; row < slots.length; row++) {
            if (row % PREPARED_ROWS == 0) {
                prepareFor(newTags, row);
            }
            int slot = slots[row];
            tags[slot] = newTags[row];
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
        int[] oldTags = Rows.take(tags, slots);
        for (int row = 0; row < slots.length; row++) {
            if (row % PREPARED_ROWS == 0) {
                prepareFor(oldTags, row);
            }
            int slot = slots[row];
            int place = placeOf(oldTags[row]);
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
        int[] wanted = tagsOf(hashes);
        int[] firsts = new int[hashes.length];
        for (int row = 0; row < hashes.length; row++) {
            if (row % PREPARED_ROWS == 0) {
                prepareFor(wanted, row);
            }
            firsts[row] = (int) table[placeOf(wanted[row])] - 1;
        }
        return ringsFrom(firsts);
    }

    /// Takes a step in each ring in turn, so that the steps wait for memory together.
    private Buckets ringsFrom(int[] firsts) {
        var owners = new Ints();
        var slots = new Ints();
        int[] open = KeyIndex.rowsFound(firsts);
        int[] reached = Rows.take(firsts, open);
        for (int openCount = open.length; openCount > 0; ) {
            int stillOpen = 0;
            for (int index = 0; index < openCount; index++) {
                int row = open[index];
                owners.add(row);
                slots.add(reached[index]);
                reached[index] = next[reached[index]];
            }
            for (int index = 0; index < openCount; index++) {
                open[stillOpen] = open[index];
                reached[stillOpen] = reached[index];
                stillOpen += reached[index] == firsts[open[index]] ? 0 : 1;
            }
            openCount = stillOpen;
        }
        Buckets byOwner = Buckets.of(owners.drain(), firsts.length);
        return new Buckets(byOwner.starts(), Rows.take(slots.drain(), byOwner.rows()));
    }

    /// Reads the places of the next few tags in a loop with no branch, which waits for them all at
    /// once.
    private void prepareFor(int[] wanted, int from) {
        long sum = 0;
        for (int row = from; row < Math.min(wanted.length, from + PREPARED_ROWS); row++) {
            sum += table[wanted[row] & (table.length - 1)];
        }
        lastRead = sum;
    }

    private static int[] tagsOf(long[] hashes) {
        int[] tags = new int[hashes.length];
        for (int row = 0; row < tags.length; row++) {
            tags[row] = (int) Hashing.mix(hashes[row]);
        }
        return tags;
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
