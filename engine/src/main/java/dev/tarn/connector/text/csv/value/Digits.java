package dev.tarn.connector.text.csv.value;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Reads decimal digits eight at a time, with no branch on how many there are.
final class Digits {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ZEROS = 0x3030303030303030L;
    private static final long HIGH_HALVES = 0xF0F0F0F0F0F0F0F0L;
    private static final long SIXES = 0x0606060606060606L;

    private Digits() {}

    /// Negative unless the bytes are 1 to 16 digits, and the array has a word after the first.
    static long parse(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length < 1 || length > 2 * Long.BYTES || from > bytes.length - Long.BYTES) {
            return -1;
        }
        if (length <= Long.BYTES) {
            return ofWord(bytes, from, length);
        }
        long high = ofWord(bytes, from, length - Long.BYTES);
        long low = ofWord(bytes, to - Long.BYTES, Long.BYTES);
        return (high | low) < 0 ? -1 : high * 100_000_000 + low;
    }

    /// Joins neighbouring digits, then pairs, then fours (Langdale and Lemire, "Parsing Gigabytes
    /// of JSON per Second").
    private static long ofWord(byte[] bytes, int from, int length) {
        long digits = ((long) WORDS.get(bytes, from) ^ ZEROS) << (Long.SIZE - Byte.SIZE * length);
        if (((digits | (digits + SIXES)) & HIGH_HALVES) != 0) {
            return -1;
        }
        long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }
}
