package dev.tarn.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Some rows, as a bit for each. Their numbers are listed only if someone asks.
public final class RowBits {
    private final long[] words;
    private final int count;
    private final boolean hasNoGaps;
    private int @Nullable [] rows;
    private @Nullable Narrowed narrowed;

    private record Narrowed(RowBits places, RowBits rows) {}

    public RowBits(long[] words) {
        this.words = words;
        int bits = 0;
        for (long word : words) {
            bits += Long.bitCount(word);
        }
        count = bits;
        hasNoGaps =
                words.length == 0
                        || bits
                                == words.length * Long.SIZE
                                        - Long.numberOfLeadingZeros(words[words.length - 1]);
    }

    public static RowBits all(int rowCount) {
        long[] words = new long[Math.ceilDiv(rowCount, Long.SIZE)];
        Arrays.fill(words, -1);
        if (rowCount > 0) {
            words[words.length - 1] >>>= -rowCount;
        }
        return new RowBits(words);
    }

    /// The rows from `from` up to `to`, counted from `from`.
    public RowBits slice(int from, int to) {
        if (from % Long.SIZE == 0 && to % Long.SIZE == 0) {
            return new RowBits(Arrays.copyOfRange(words, from / Long.SIZE, to / Long.SIZE));
        }
        return new RowBits(Nulls.bitsBetween(words, from, to));
    }

    public long[] words() {
        return words;
    }

    public int count() {
        return count;
    }

    public int[] rows() {
        if (rows == null) {
            rows = Rows.ofBits(words);
        }
        return rows;
    }

    /// The rows at some places among these.
    public int[] rowsAt(int[] places) {
        return hasNoGaps ? places : Rows.take(rows(), places);
    }

    /// Whether they are just the first [#count] rows.
    public boolean hasNoGaps() {
        return hasNoGaps;
    }

    /// The same, as bits. The columns of a batch all ask in turn, so the last answer is kept.
    public RowBits at(RowBits places) {
        if (hasNoGaps) {
            return places;
        }
        if (narrowed == null || narrowed.places() != places) {
            narrowed = new Narrowed(places, new RowBits(expand(places.words)));
        }
        return narrowed.rows();
    }

    private long[] expand(long[] places) {
        long[] padded = Arrays.copyOf(places, count / Long.SIZE + 2);
        long[] kept = new long[words.length];
        int done = 0;
        for (int word = 0; word < words.length; word++) {
            kept[word] =
                    Long.expand(
                            (padded[done >>> 6] >>> done)
                                    | (padded[(done >>> 6) + 1] << 1 << ~done),
                            words[word]);
            done += Long.bitCount(words[word]);
        }
        return kept;
    }
}
