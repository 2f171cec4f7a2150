package dev.tarn.vector;

/// The integers from `lowest` to `highest`, both included.
public record LongRange(long lowest, long highest) {
    /// The narrowest that holds the values. Without any, `lowest` is above `highest`.
    public static LongRange of(long[] values) {
        long lowest = Long.MAX_VALUE;
        long highest = Long.MIN_VALUE;
        for (long value : values) {
            lowest = Math.min(lowest, value);
            highest = Math.max(highest, value);
        }
        return new LongRange(lowest, highest);
    }

    public boolean encloses(LongRange other) {
        return lowest <= other.lowest && other.highest <= highest;
    }

    public LongRange union(LongRange other) {
        return new LongRange(Math.min(lowest, other.lowest), Math.max(highest, other.highest));
    }

    /// How far `value` is from the lowest, or one more than the highest is if it lies outside. The
    /// range must have fewer than 2^62 values. Values on both sides of an end would mispredict a
    /// branch.
    public long placeOf(long value) {
        long size = highest - lowest + 1;
        return Math.min(value - lowest + Long.MIN_VALUE, size + Long.MIN_VALUE) - Long.MIN_VALUE;
    }
}
