package dev.tarn.type;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A view of bytes that nobody changes: the value of a text or binary type. Orders as unsigned.
public record Bytes(byte[] array, int offset, int length) implements Comparable<Bytes> {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    public static final Bytes EMPTY = of(new byte[0]);

    public static Bytes of(byte[] array) {
        return new Bytes(array, 0, array.length);
    }

    public static Bytes of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public int end() {
        return offset + length;
    }

    public byte at(int index) {
        return array[offset + index];
    }

    public Bytes slice(int from, int to) {
        return new Bytes(array, offset + from, to - from);
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, end());
    }

    @Override
    public int compareTo(Bytes other) {
        return Arrays.compareUnsigned(array, offset, end(), other.array, other.offset, other.end());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that && length == that.length && startsLike(that);
    }

    /// Up to two words are compared in place, since that costs less than the library's call.
    private boolean startsLike(Bytes other) {
        if (length > 2 * Long.BYTES
                || offset > array.length - 2 * Long.BYTES
                || other.offset > other.array.length - 2 * Long.BYTES) {
            return Arrays.equals(array, offset, end(), other.array, other.offset, other.end());
        }
        int sameBits = Long.numberOfTrailingZeros(wordAt(0) ^ other.wordAt(0));
        // The second word counts only if the first is the same in all 64 bits.
        sameBits +=
                Long.numberOfTrailingZeros(wordAt(Long.BYTES) ^ other.wordAt(Long.BYTES))
                        & -(sameBits / Long.SIZE);
        return sameBits >= length * Byte.SIZE;
    }

    private long wordAt(int index) {
        return (long) WORDS.get(array, offset + index);
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (int index = offset; index < end(); index++) {
            hash = 31 * hash + array[index];
        }
        return hash;
    }

    /// The bytes as UTF-8 text.
    @Override
    public String toString() {
        return new String(array, offset, length, StandardCharsets.UTF_8);
    }
}
