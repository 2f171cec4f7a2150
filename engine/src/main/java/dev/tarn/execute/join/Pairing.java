package dev.tarn.execute.join;

import dev.tarn.vector.Buckets;

/// Walks the pairs of some streaming rows and their held rows, a batch at a time.
final class Pairing {
    private final Buckets held;
    private final int[] ids;
    private final int[] rows;
    private final int skipped;
    private final int quota;
    private long remaining;
    private int index;

    /// How many pairs of the row at `index` have been given.
    private int given;

    /// Pairs each of `rows` with at most `quota` of its key's held rows, after the first `skipped`.
    Pairing(Buckets held, int[] ids, int[] rows, int skipped, int quota) {
        this.held = held;
        this.ids = ids;
        this.rows = rows;
        this.skipped = skipped;
        this.quota = quota;
        long count = 0;
        for (int row : rows) {
            count += Math.min(quota, held.sizeOf(ids[row]) - skipped);
        }
        remaining = count;
    }

    long remaining() {
        return remaining;
    }

    /// Fills both arrays with the next pairs.
    void next(int[] probeRows, int[] heldRows) {
        int[] starts = held.starts();
        int[] partners = held.rows();
        int at = index;
        int position = given;
        for (int pair = 0; pair < probeRows.length; pair++) {
            int id = ids[rows[at]];
            int first = starts[id] + skipped;
            probeRows[pair] = rows[at];
            heldRows[pair] = partners[first + position++];
            // All ones while the row has more. A branch would be mispredicted at most rows.
            int hasMore = (position - Math.min(quota, starts[id + 1] - first)) >> 31;
            position &= hasMore;
            at += 1 + hasMore;
        }
        index = at;
        given = position;
        remaining -= probeRows.length;
    }
}
