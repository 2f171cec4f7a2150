package dev.tarn.simd;

/// Numbers of `width` bits, lowest bit first, each of which stands for `base` plus itself.
///
/// @param bytes with [#byteCount] bytes at least, of which those past the numbers mean nothing
/// @param width from 1 to [#MOST_BITS]
public record Packed(byte[] bytes, int width, long base) {
    /// One load of eight bytes holds so many bits, wherever they start in a byte.
    public static final int MOST_BITS = 56;

    /// The same for a load of four.
    public static final int MOST_INT_BITS = 25;

    private static final int VECTOR_BYTES = 64;

    /// The room for the numbers of so many words of 64 rows, and for a load that starts at the
    /// last.
    public static int byteCount(int wordCount, int width) {
        return wordCount * Long.BYTES * width + VECTOR_BYTES;
    }

    /// Writes the values at `rows` to the start of `values`, and gives that.
    public long[] take(int[] rows, long[] values) {
        long mask = mask();
        for (int index = 0; index < rows.length; index++) {
            values[index] = base + (PlainLoops.load(bytes, rows[index] * width) & mask);
        }
        return values;
    }

    long mask() {
        return (1L << width) - 1;
    }
}
