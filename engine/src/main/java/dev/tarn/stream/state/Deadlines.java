package dev.tarn.stream.state;

import dev.tarn.stream.change.Ints;
import dev.tarn.vector.Capacity;
import java.util.Arrays;

/// When each slot is due. Each page of slots knows a time before which none of them is, so most
/// pages are never looked at.
final class Deadlines {
    private static final int PAGE_BITS = 10;

    private long[] dues = new long[0];
    private long[] earliestOfPage = new long[0];
    private long earliest = StateTable.NEVER;

    void set(int[] slots, long[] times) {
        for (int row = 0; row < slots.length; row++) {
            int slot = slots[row];
            if (slot >= dues.length) {
                if (times[row] == StateTable.NEVER) {
                    continue;
                }
                grow(slot + 1);
            }
            dues[slot] = times[row];
            earliestOfPage[slot >>> PAGE_BITS] =
                    Math.min(earliestOfPage[slot >>> PAGE_BITS], times[row]);
            earliest = Math.min(earliest, times[row]);
        }
    }

    void clear(int[] slots) {
        for (int slot : slots) {
            if (slot < dues.length) {
                dues[slot] = StateTable.NEVER;
            }
        }
    }

    long of(int slot) {
        return slot < dues.length ? dues[slot] : StateTable.NEVER;
    }

    /// The slots that are due at `time` or before.
    int[] reachedBy(long time) {
        var found = new Ints();
        if (earliest <= time) {
            earliest = StateTable.NEVER;
            for (int page = 0; page < earliestOfPage.length; page++) {
                if (earliestOfPage[page] <= time) {
                    earliestOfPage[page] = search(page, time, found);
                }
                earliest = Math.min(earliest, earliestOfPage[page]);
            }
        }
        return found.drain();
    }

    long retainedBytes() {
        return (long) Long.BYTES * dues.length;
    }

    /// Gives the page's earliest time.
    private long search(int page, long time, Ints found) {
        long least = StateTable.NEVER;
        for (int slot = page << PAGE_BITS; slot < (page + 1) << PAGE_BITS; slot++) {
            least = Math.min(least, dues[slot]);
            if (dues[slot] <= time) {
                found.add(slot);
            }
        }
        return least;
    }

    private void grow(int slotCount) {
        int oldPages = earliestOfPage.length;
        int pages = Capacity.grow(oldPages, Math.ceilDiv(slotCount, 1 << PAGE_BITS));
        earliestOfPage = Arrays.copyOf(earliestOfPage, pages);
        Arrays.fill(earliestOfPage, oldPages, pages, StateTable.NEVER);
        dues = Arrays.copyOf(dues, pages << PAGE_BITS);
        Arrays.fill(dues, oldPages << PAGE_BITS, dues.length, StateTable.NEVER);
    }
}
