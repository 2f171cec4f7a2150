package dev.tarn.simd;

import java.util.Random;
import java.util.function.Function;

/// Each of the [Loops], with a piece of sample work for it.
public enum Loop {
    UNPACK,
    UNPACK_INTS,
    KEEP_BETWEEN,
    LIST,
    MARK;

    /// Work on random rows, which gives its result, and can be done again and again.
    public Function<Loops, Object> sample(int rowCount, long seed) {
        var random = new Random(seed);
        int wordCount = Math.ceilDiv(rowCount, Long.SIZE);
        int width =
                1 + random.nextInt(this == UNPACK_INTS ? Packed.MOST_INT_BITS : Packed.MOST_BITS);
        byte[] bytes = new byte[Math.max(rowCount, Packed.byteCount(wordCount, width))];
        random.nextBytes(bytes);
        var numbers = new Packed(bytes, width, random.nextInt());
        long[] rows = random.longs(wordCount).toArray();
        int count = PlainLoops.count(rows, wordCount);
        long low = numbers.base() + random.nextLong(numbers.mask() + 1);
        long high = random.nextLong(low, numbers.base() + numbers.mask() + 1);
        return switch (this) {
            case UNPACK -> loops -> loops.unpack(numbers, rows, new long[count]);
            case UNPACK_INTS -> loops -> loops.unpackInts(numbers, rows, new int[count]);
            case KEEP_BETWEEN -> loops -> loops.keepBetween(numbers, low, high, rows.clone());
            case LIST -> loops -> loops.list(rows);
            case MARK -> loops -> loops.mark(bytes, 0, rowCount, (byte) ',', (byte) '"');
        };
    }
}
