package dev.tarn.simd;

/// Tests all the numbers that one word holds against a range at once.
///
/// @param tops the highest bit of each number
/// @param lows the range's low end, in the place of each number, and likewise `highs`
record PackedRange(long tops, long lows, long highs) {
    /// `low` and `high` must fit in `width` bits.
    static PackedRange of(int width, int perWord, long low, long high) {
        long ones = 0;
        for (int index = 0; index < perWord; index++) {
            ones |= 1L << (index * width);
        }
        return new PackedRange(ones << (width - 1), ones * low, ones * high);
    }

    /// A bit for each number of the word, which is 1 if it is outside the range.
    long outside(long numbers) {
        return Long.compress(~(atLeast(numbers, lows) & atLeast(highs, numbers)), tops);
    }

    /// Sets the top bit of each place where `left` is at least `right`. The top bits decide where
    /// they differ. They are kept out of the subtraction, so that no place borrows from the next.
    private long atLeast(long left, long right) {
        long rest = (left | tops) - (right & ~tops);
        return (left & ~right) | (~(left ^ right) & rest);
    }
}
