package dev.tarn.simd;

/// The part of each of the [Loops] that can be done many values at a time. A method does whole
/// words of 64 rows from the first on, and gives how many. The plain loop does the others.
interface Lanes {
    int unpack(Packed numbers, long[] rows, long[] values);

    int unpackInts(Packed numbers, long[] rows, int[] values);

    int keepBetween(Packed numbers, long low, long high, long[] rows);

    int list(long[] rows, int[] numbers);

    int mark(byte[] bytes, int from, int to, byte first, byte second, long[] marks);
}
