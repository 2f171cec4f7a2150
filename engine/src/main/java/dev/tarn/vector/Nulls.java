package dev.tarn.vector;

import java.util.Arrays;
import java.util.BitSet;

/// Which rows of a vector are NULL, as a bitmap.
public final class Nulls {
    public static final Nulls NONE = new Nulls(new long[0]);

    private static final int[] NO_ROWS = {};

    /// Ends with the word of the last NULL, so that no NULLs take no words.
    private final long[] words;

    private Nulls(long[] words) {
        this.words = words;
    }

    public static Nulls of(BitSet nullRows) {
        return nullRows.isEmpty() ? NONE : new Nulls(nullRows.toLongArray());
    }

    public static Nulls all(int rowCount) {
        var rows = new BitSet(rowCount);
        rows.set(0, rowCount);
        return of(rows);
    }

    public boolean any() {
        return words.length > 0;
    }

    public boolean isNull(int row) {
        int word = row >>> 6;
        return word < words.length && (words[word] & (1L << row)) != 0;
    }

    /// The rows that are NULL, in order.
    public int[] rows() {
        return any() ? Rows.ofBits(words) : NO_ROWS;
    }

    /// The rows below `rowCount` that are not NULL, in order.
    public int[] otherRows(int rowCount) {
        long[] rows = RowBits.all(rowCount).words();
        removeFrom(0, rows);
        return Rows.ofBits(rows);
    }

    public BitSet toBitSet() {
        return BitSet.valueOf(words);
    }

    public Nulls or(Nulls other) {
        if (!any() || !other.any() || this == other) {
            return any() ? this : other;
        }
        long[] union = Arrays.copyOf(words, Math.max(words.length, other.words.length));
        for (int word = 0; word < other.words.length; word++) {
            union[word] |= other.words[word];
        }
        return new Nulls(union);
    }

    public Nulls take(int[] rows) {
        return take(0, rows);
    }

    /// Which of `first + rows[i]` are NULL.
    public Nulls take(int first, int[] rows) {
        if (!any()) {
            return NONE;
        }
        long[] taken = new long[Math.ceilDiv(rows.length, Long.SIZE)];
        for (int index = 0; index < taken.length; index++) {
            int end = Math.min(rows.length, (index + 1) * Long.SIZE);
            long word = 0;
            for (int place = index * Long.SIZE; place < end; place++) {
                int row = first + rows[place];
                word |= (row >>> 6) < words.length ? ((words[row >>> 6] >>> row) & 1) << place : 0;
            }
            taken[index] = word;
        }
        return trimmed(taken);
    }

    /// Which of `rows`, counted from `first`, are NULL.
    public Nulls select(int first, RowBits rows) {
        long[] wanted = rows.words();
        long[] own = bitsBetween(words, first, first + wanted.length * Long.SIZE);
        long[] selected = new long[rows.count() / Long.SIZE + 2];
        int done = 0;
        for (int word = 0; word < wanted.length; word++) {
            long bits = Long.compress(own[word], wanted[word]);
            selected[done >>> 6] |= bits << done;
            selected[(done >>> 6) + 1] |= bits >>> 1 >>> ~done;
            done += Long.bitCount(wanted[word]);
        }
        return trimmed(selected);
    }

    public Nulls slice(int from, int to) {
        return (from >>> 6) >= words.length ? NONE : trimmed(bitsBetween(words, from, to));
    }

    /// Clears the bits of `rows`, which counts from `first`, for those that are NULL.
    public void removeFrom(int first, long[] rows) {
        if (!any()) {
            return;
        }
        long[] own = bitsBetween(words, first, first + rows.length * Long.SIZE);
        for (int word = 0; word < rows.length; word++) {
            rows[word] &= ~own[word];
        }
    }

    /// The bits from `from` up to `to`, where those past the last word are 0.
    static long[] bitsBetween(long[] words, int from, int to) {
        long[] bits = RowBits.all(to - from).words();
        int first = Math.min(from >>> 6, words.length);
        long[] covering = Arrays.copyOfRange(words, first, first + bits.length + 1);
        for (int word = 0; word < bits.length; word++) {
            // Two shifts, since one by 64 bits would shift by none.
            bits[word] &= (covering[word] >>> from) | (covering[word + 1] << 1 << ~from);
        }
        return bits;
    }

    private static Nulls trimmed(long[] words) {
        int used = words.length;
        while (used > 0 && words[used - 1] == 0) {
            used--;
        }
        return used == 0
                ? NONE
                : new Nulls(used == words.length ? words : Arrays.copyOf(words, used));
    }
}
