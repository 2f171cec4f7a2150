package dev.tarn.vector;

import java.util.Arrays;
import java.util.BitSet;

/// Which rows of a vector are NULL, as a bitmap.
public final class Nulls {
    public static final Nulls NONE = new Nulls(new long[0]);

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
        return Rows.ofBits(words);
    }

    public BitSet toBitSet() {
        return BitSet.valueOf(words);
    }

    public Nulls or(Nulls other) {
        if (!any() || !other.any() || this == other) {
            return any() ? this : other;
        }
        BitSet union = toBitSet();
        union.or(other.toBitSet());
        return of(union);
    }

    public Nulls take(int[] rows) {
        if (!any()) {
            return NONE;
        }
        long[] taken = new long[Math.ceilDiv(rows.length, Long.SIZE)];
        int used = 0;
        for (int index = 0; index < taken.length; index++) {
            long word = 0;
            for (int place = index * Long.SIZE;
                    place < Math.min(rows.length, (index + 1) * Long.SIZE);
                    place++) {
                int row = rows[place];
                word |= (row >>> 6) < words.length ? ((words[row >>> 6] >>> row) & 1) << place : 0;
            }
            taken[index] = word;
            used = word == 0 ? used : index + 1;
        }
        return used == 0
                ? NONE
                : new Nulls(used == taken.length ? taken : Arrays.copyOf(taken, used));
    }

    public Nulls slice(int from, int to) {
        int firstWord = from >>> 6;
        if (firstWord >= words.length) {
            return NONE;
        }
        long[] covering = Arrays.copyOfRange(words, firstWord, Math.ceilDiv(to, Long.SIZE));
        int skipped = firstWord * Long.SIZE;
        return of(BitSet.valueOf(covering).get(from - skipped, to - skipped));
    }
}
