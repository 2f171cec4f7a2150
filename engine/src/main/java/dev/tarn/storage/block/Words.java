package dev.tarn.storage.block;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// Reads and writes little-endian longs. The JIT always inlines a handle, whereas it often leaves
/// `ByteBuffer.getLong` as a call.
final class Words {
    private static final VarHandle LONGS =
            MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final VarHandle ARRAY_LONGS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Words() {}

    /// The first `count` bytes of a word, which are at least one.
    static long lowBytes(long word, int count) {
        return word & (-1L >>> (Long.SIZE - count * Byte.SIZE));
    }

    static long get(byte[] bytes, int position) {
        return (long) ARRAY_LONGS.get(bytes, position);
    }

    static void put(byte[] bytes, int position, long word) {
        ARRAY_LONGS.set(bytes, position, word);
    }

    static long get(ByteBuffer buffer, int position) {
        return (long) LONGS.get(buffer, position);
    }

    static void put(ByteBuffer buffer, int position, long word) {
        LONGS.set(buffer, position, word);
    }
}
