package dev.tarn.simd;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// The [Loops] in plain Java. Each starts at `firstWord`, and takes those before it as done.
final class PlainLoops {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    /// Multiplying by this gathers the high bits of all bytes in the top byte.
    private static final long GATHERER = 0x0002040810204081L;

    private PlainLoops() {}

    static int count(long[] rows, int wordCount) {
        int count = 0;
        for (int word = 0; word < wordCount; word++) {
            count += Long.bitCount(rows[word]);
        }
        return count;
    }

    static void unpack(Packed numbers, long[] rows, int firstWord, long[] values) {
        int fullWords =
                firstWord == 0 && 2 * numbers.width() <= Packed.MOST_BITS ? fullWords(rows) : 0;
        if (fullWords > 0) {
            unpackAll(numbers, fullWords * Long.SIZE, values);
        }
        unpackEach(numbers, rows, firstWord + fullWords, values);
    }

    static void unpackInts(Packed numbers, long[] rows, int firstWord, int[] values) {
        int fullWords = firstWord == 0 ? fullWords(rows) : 0;
        if (fullWords > 0) {
            unpackAllInts(numbers, fullWords * Long.SIZE, values);
        }
        unpackEachInt(numbers, rows, firstWord + fullWords, values);
    }

    static void keepBetween(Packed numbers, long low, long high, long[] rows, int firstWord) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        int perLoad = Packed.MOST_BITS / width;
        PackedRange range =
                PackedRange.of(width, perLoad, low - numbers.base(), high - numbers.base());
        for (int word = firstWord; word < rows.length; word++) {
            long outside = 0;
            for (int row = 0; row < Long.SIZE && rows[word] != 0; row += perLoad) {
                outside |= range.outside(load(bytes, (word * Long.SIZE + row) * width)) << row;
            }
            rows[word] &= ~outside;
        }
    }

    static void list(long[] rows, int firstWord, int[] numbers) {
        int done = count(rows, firstWord);
        for (int index = firstWord; index < rows.length; index++) {
            for (long word = rows[index]; word != 0; word &= word - 1) {
                numbers[done++] = index * Long.SIZE + Long.numberOfTrailingZeros(word);
            }
        }
    }

    static void mark(
            byte[] bytes, int from, int to, byte first, byte second, long[] marks, int firstWord) {
        int at = firstWord * Long.SIZE;
        for (; at <= to - from - Long.BYTES; at += Long.BYTES) {
            long text = (long) WORDS.get(bytes, from + at);
            long others =
                    differs(text, first)
                            & differs(text, second)
                            & differs(text, (byte) '\n')
                            & differs(text, (byte) '\r');
            marks[at >>> 6] |= ((~others & HIGH_BITS) * GATHERER) >>> (Long.SIZE - Byte.SIZE) << at;
        }
        for (; at < to - from; at++) {
            byte value = bytes[from + at];
            marks[at >>> 6] |=
                    value == first || value == second || value == '\n' || value == '\r'
                            ? 1L << at
                            : 0;
        }
    }

    private static int fullWords(long[] rows) {
        int count = 0;
        while (count < rows.length && rows[count] == -1) {
            count++;
        }
        return count;
    }

    /// One load gives two numbers.
    private static void unpackAll(Packed numbers, int count, long[] values) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        long mask = numbers.mask();
        long base = numbers.base();
        for (int row = 0; row < count; row += 2) {
            long bits = load(bytes, row * width);
            values[row] = base + (bits & mask);
            values[row + 1] = base + ((bits >>> width) & mask);
        }
    }

    private static void unpackAllInts(Packed numbers, int count, int[] values) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        int mask = (int) numbers.mask();
        int base = (int) numbers.base();
        for (int row = 0; row < count; row += 2) {
            long bits = load(bytes, row * width);
            values[row] = base + ((int) bits & mask);
            values[row + 1] = base + ((int) (bits >>> width) & mask);
        }
    }

    private static void unpackEach(Packed numbers, long[] rows, int firstWord, long[] values) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        long mask = numbers.mask();
        long base = numbers.base();
        int done = count(rows, firstWord);
        for (int index = firstWord; index < rows.length; index++) {
            for (long word = rows[index]; word != 0; word &= word - 1) {
                int row = index * Long.SIZE + Long.numberOfTrailingZeros(word);
                values[done++] = base + (load(bytes, row * width) & mask);
            }
        }
    }

    private static void unpackEachInt(Packed numbers, long[] rows, int firstWord, int[] values) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        int mask = (int) numbers.mask();
        int base = (int) numbers.base();
        int done = count(rows, firstWord);
        for (int index = firstWord; index < rows.length; index++) {
            for (long word = rows[index]; word != 0; word &= word - 1) {
                int row = index * Long.SIZE + Long.numberOfTrailingZeros(word);
                values[done++] = base + ((int) load(bytes, row * width) & mask);
            }
        }
    }

    static long load(byte[] bytes, int bit) {
        return (long) WORDS.get(bytes, bit >>> 3) >>> (bit & 7);
    }

    /// The high bit of each byte that is not `wanted` (Warren, Hacker's Delight, 6-1).
    private static long differs(long text, byte wanted) {
        long difference = text ^ (ONES * (wanted & 0xFF));
        return ((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference;
    }
}
