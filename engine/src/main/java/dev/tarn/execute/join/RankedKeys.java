package dev.tarn.execute.join;

import dev.tarn.bind.query.rows.Numbered;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Integer keys as a bitmap, in which a key's number is how many bits are set before its own. That
/// has no collisions, and is small enough to stay in a cache where a table of slots would not (the
/// joins on `orderkey` in `bench/run tpch`).
///
/// @param ranks how many bits are set before each word
/// @param rowOfRank empty unless all keys differ and are out of order
record RankedKeys(LongRange range, long[] words, int[] ranks, int[] rowOfRank) implements HeldKeys {
    /// Below this, an index has a slot for each value.
    private static final int NARROW_WORDS = 1 << 11;

    /// Beyond this many for each key, counting the bits would cost more than hashing the keys.
    private static final int MOST_WORDS_PER_KEY = 32;

    static Optional<Numbered> of(LongVector keys, KeySet set) {
        return set.exactBits()
                .filter(words ->
                        words.length > NARROW_WORDS
                                && words.length < (long) MOST_WORDS_PER_KEY * keys.size())
                .map(words -> number(keys, set.range(), words));
    }

    private static Numbered number(LongVector keys, LongRange range, long[] words) {
        int[] ranks = new int[words.length + 1];
        for (int word = 0; word < words.length; word++) {
            ranks[word + 1] = ranks[word] + Long.bitCount(words[word]);
        }
        int keyCount = ranks[words.length];
        var ranked = new RankedKeys(range, words, ranks, new int[0]);
        int[] ids = ranked.find(Batch.of(keys.size(), List.of(keys)));
        int[] rows = Rows.range(0, keyCount);
        if (keyCount < ids.length || Arrays.equals(ids, rows)) {
            return new Numbered(ranked, ids, keyCount);
        }
        return new Numbered(new RankedKeys(range, words, ranks, inverseOf(ids)), rows, keyCount);
    }

    @Override
    public int[] find(Batch keys) {
        var column = (LongVector) keys.column(0).flatten();
        int[] ids = ranksOf(column.values());
        if (rowOfRank.length > 0) {
            ids = rowsOf(ids);
        }
        for (int row : column.nulls().rows()) {
            ids[row] = KeyIndex.MISSING;
        }
        return ids;
    }

    /// The bitmap is counted with its set.
    @Override
    public long retainedBytes() {
        return Integer.BYTES * ((long) ranks.length + rowOfRank.length);
    }

    private int[] ranksOf(long[] values) {
        int[] ids = new int[values.length];
        for (int row = 0; row < ids.length; row++) {
            long bit = range.placeOf(values[row]);
            long upToBit = words[(int) (bit >>> 6)] << ~bit;
            // The sign is the key's own bit, and without it all bits are set, which is MISSING.
            ids[row] =
                    (ranks[(int) (bit >>> 6)] + Long.bitCount(upToBit) - 1)
                            | ~(int) (upToBit >> 63);
        }
        return ids;
    }

    private int[] rowsOf(int[] ids) {
        for (int row = 0; row < ids.length; row++) {
            ids[row] = rowOfRank[ids[row] + 1];
        }
        return ids;
    }

    /// The row of each rank, after a first place for MISSING.
    private static int[] inverseOf(int[] ranks) {
        int[] rows = new int[ranks.length + 1];
        rows[0] = KeyIndex.MISSING;
        for (int row = 0; row < ranks.length; row++) {
            rows[ranks[row] + 1] = row;
        }
        return rows;
    }
}
