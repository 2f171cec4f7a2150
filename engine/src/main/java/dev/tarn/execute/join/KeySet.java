package dev.tarn.execute.join;

import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Scratch;
import java.util.Optional;

/// The values of a join key, as a bitmap: exact where they lie close enough together, and else a
/// Bloom filter with one hash.
public final class KeySet {
    /// Such a bitmap takes 2 MB, about what a processor's second cache holds.
    private static final long ALWAYS_EXACT_SPAN = 1L << 24;

    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int EXACT_BITS_PER_VALUE = 128;
    private static final int HASHED_BITS_PER_VALUE = 16;
    private static final long MOST_BITS = 1L << 30;

    /// Values outside the range wrap round, and in this much room they seldom land on a set bit.
    private static final long FEWEST_EXACT_BITS = 1 << 17;

    private final LongRange range;
    private final boolean exact;
    private final long[] words;

    private KeySet(LongRange range, int valueCount) {
        this.range = range;
        long span = range.highest() - range.lowest();
        exact =
                span >= 0
                        && span
                                < Math.clamp(
                                        (long) EXACT_BITS_PER_VALUE * valueCount,
                                        ALWAYS_EXACT_SPAN,
                                        MOST_BITS);
        long bitCount =
                exact
                        ? Math.max(span + 2, FEWEST_EXACT_BITS)
                        : Math.min(
                                MOST_BITS, (long) HASHED_BITS_PER_VALUE * valueCount + Long.SIZE);
        words = new long[(int) (Long.highestOneBit(bitCount - 1) * 2 / Long.SIZE)];
    }

    static KeySet of(LongVector keys) {
        long[] values = keys.presentValues();
        var set =
                new KeySet(
                        values.length == 0 ? new LongRange(0, 0) : LongRange.of(values),
                        values.length);
        set.add(values);
        return set;
    }

    public LongRange range() {
        return range;
    }

    long retainedBytes() {
        return (long) Long.BYTES * words.length;
    }

    /// The bit of each value, counted from the lowest, if the set is exact. There are more at the
    /// end, which are never set.
    Optional<long[]> exactBits() {
        return exact ? Optional.of(words) : Optional.empty();
    }

    /// Those of the first `count` rows whose value may be in the set. What a NULL row gives does
    /// not matter.
    RowBits select(long[] values, int count) {
        int[] bits = Scratch.ints(count + Long.SIZE);
        toBits(values, count, bits);
        long[] rows = RowBits.all(count).words();
        keepSet(bits, words, rows);
        return new RowBits(rows);
    }

    private void add(long[] values) {
        int[] bits = Scratch.ints(values.length);
        toBits(values, values.length, bits);
        for (int row = 0; row < values.length; row++) {
            words[(bits[row] >>> 6) & (words.length - 1)] |= 1L << bits[row];
        }
    }

    /// Has a loop of its own, which the JIT vectorizes.
    private void toBits(long[] values, int count, int[] bits) {
        long lowest = range.lowest();
        long multiplier = exact ? 1L << Integer.SIZE : MULTIPLIER;
        for (int row = 0; row < count; row++) {
            bits[row] = (int) (((values[row] - lowest) * multiplier) >>> Integer.SIZE);
        }
    }

    private static void keepSet(int[] bits, long[] words, long[] rows) {
        for (int index = 0; index < rows.length; index++) {
            long hits = 0;
            for (int row = 0; row < Long.SIZE; row++) {
                int bit = bits[index * Long.SIZE + row];
                hits = (hits >>> 1) | (words[(bit >>> 6) & (words.length - 1)] >>> bit << 63);
            }
            rows[index] &= hits;
        }
    }
}
