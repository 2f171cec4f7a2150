package dev.tarn.storage.block;

import dev.tarn.simd.Loops;
import dev.tarn.simd.Packed;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/// Frame-of-reference bit-packing: each value is `base` plus an unsigned number of `width` bits.
///
/// ```
/// | base: 8 | width: 1 | the numbers, lowest bit first | padding: 8 |
/// ```
///
/// A width is at most 56, or else 64, so that one load of eight bytes holds any value whole.
record PackedLongs(ByteBuffer bits, long base, int width) implements Longs {
    /// So many words of 64 rows have bits whose positions fit an int.
    private static final int MOST_COPIED_WORDS = 1 << 19;

    /// Copying so many bytes takes about as long as waiting for one row that is in no cache.
    private static final int COPIED_BYTES_PER_ROW = 400;

    private static final int CHECKED_ROWS = 1 << 16;

    /// With fewer of each 64 rows wanted, copying them all costs more than it saves.
    private static final int DENSE_ROWS_PER_WORD = 6;

    static void write(int[] values, BlockOutput out) {
        write(LongVector.ofInts(values).values(), out);
    }

    static void write(long[] values, BlockOutput out) {
        long min = values.length == 0 ? 0 : values[0];
        long max = min;
        for (long value : values) {
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        int needed = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int width = needed > Packed.MOST_BITS ? Long.SIZE : needed;
        out.reserve(Long.BYTES + 1).putLong(min).put((byte) width);
        pack(values, min, width, out.reserve(byteCount(values.length, width)));
    }

    static PackedLongs open(ByteBuffer in, int count) {
        long base = in.getLong();
        int width = in.get();
        return new PackedLongs(BlockOutput.section(in, byteCount(count, width)), base, width);
    }

    static boolean isWidth(int width) {
        return (width >= 0 && width <= Packed.MOST_BITS) || width == Long.SIZE;
    }

    /// Whether the first `count` values, which were written as ints, lie from 0 up to `limit`.
    boolean areBelow(int limit, int count) {
        if (base < 0 || base >= limit || width >= Integer.SIZE) {
            return count == 0;
        }
        if (base + mask() < limit) {
            return true;
        }
        for (int from = 0; from < count; from += CHECKED_ROWS) {
            int to = (int) Math.min(count, (long) from + CHECKED_ROWS);
            long[] inside = RowBits.all(to - from).words();
            keepBetween(from, to, new LongRange(base, limit - 1), inside);
            if (new RowBits(inside).count() < to - from) {
                return false;
            }
        }
        return true;
    }

    long get(int row) {
        return base + (load((long) row * width) & mask());
    }

    @Override
    public long[] read(int from, int to) {
        return select(from, RowBits.all(to - from), new long[to - from]);
    }

    @Override
    public long[] take(int first, int[] rows) {
        return take(first, rows, new long[rows.length]);
    }

    /// Like [#take], into the start of `values`.
    long[] select(int first, RowBits rows, long[] values) {
        if (width == 0) {
            Arrays.fill(values, 0, rows.count(), base);
            return values;
        }
        return suitsLoops(rows, Packed.MOST_BITS)
                ? Loops.BEST.unpack(copyOf(first, rows.words().length), rows.words(), values)
                : take(first, rows.rows(), values);
    }

    @Override
    public boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        if (width > 0 && width <= Packed.MOST_BITS) {
            Loops.BEST.keepBetween(
                    copyOf(from, kept.length), range.lowest(), range.highest(), kept);
        }
        return width <= Packed.MOST_BITS;
    }

    /// Like [#read], for values that were written as ints, less `origin`.
    int[] readInts(int from, int to, int origin) {
        return new PackedLongs(bits, base - origin, width).selectInts(from, RowBits.all(to - from));
    }

    int[] selectInts(int first, RowBits rows) {
        return suitsLoops(rows, Packed.MOST_INT_BITS)
                ? Loops.BEST.unpackInts(
                        copyOf(first, rows.words().length), rows.words(), new int[rows.count()])
                : takeInts(first, rows.rows());
    }

    int[] takeInts(int first, int[] rows) {
        long[] values = take(first, rows, Scratch.longs(rows.length));
        int[] ints = new int[rows.length];
        for (int index = 0; index < ints.length; index++) {
            ints[index] = (int) values[index];
        }
        return ints;
    }

    private long[] take(int first, int[] rows, long[] values) {
        int wordCount = Rows.highest(rows) / Long.SIZE + 1;
        if (width > 0
                && width <= Packed.MOST_BITS
                && wordCount <= MOST_COPIED_WORDS
                && (long) rows.length * COPIED_BYTES_PER_ROW > Packed.byteCount(wordCount, width)) {
            return copyOf(first, wordCount).take(rows, values);
        }
        for (int index = 0; index < rows.length; index++) {
            values[index] = get(first + rows[index]);
        }
        return values;
    }

    private boolean suitsLoops(RowBits rows, int mostBits) {
        int wordCount = rows.words().length;
        return width > 0
                && width <= mostBits
                && wordCount <= MOST_COPIED_WORDS
                && rows.count() >= DENSE_ROWS_PER_WORD * wordCount;
    }

    /// The numbers from row `first` on, in a [Scratch] array. One copy reads a mapped file faster
    /// than loads do, and leaves the loops a plain array that starts with a whole byte.
    private Packed copyOf(int first, int wordCount) {
        long firstBit = (long) first * width;
        int start = (int) (firstBit >>> 3);
        int length = Packed.byteCount(wordCount, width);
        byte[] bytes = Scratch.bytes(length + Long.BYTES);
        bits.get(start, bytes, 0, Math.min(length, bits.limit() - start));
        int skipped = (int) firstBit & 7;
        for (int at = 0; skipped > 0 && at < length; at += Long.BYTES) {
            Words.put(
                    bytes,
                    at,
                    (Words.get(bytes, at) >>> skipped)
                            | (Words.get(bytes, at + Long.BYTES) << -skipped));
        }
        return new Packed(bytes, width, base);
    }

    private long load(long bit) {
        return Words.get(bits, (int) (bit >>> 3)) >>> (bit & 7);
    }

    private long mask() {
        return width == Long.SIZE ? -1 : (1L << width) - 1;
    }

    static long byteCount(int count, int width) {
        return Math.ceilDiv((long) count * width, Byte.SIZE) + Long.BYTES;
    }

    private static void pack(long[] values, long base, int width, ByteBuffer target) {
        long word = 0;
        int usedBits = 0;
        int position = 0;
        for (long value : values) {
            long number = value - base;
            word |= number << usedBits;
            usedBits += width;
            if (usedBits >= Long.SIZE) {
                Words.put(target, position, word);
                position += Long.BYTES;
                usedBits -= Long.SIZE;
                word = usedBits == 0 ? 0 : number >>> (width - usedBits);
            }
        }
        Words.put(target, position, word);
    }
}
