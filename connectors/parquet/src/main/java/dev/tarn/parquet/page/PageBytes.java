package dev.tarn.parquet.page;

import dev.tarn.vector.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/// A cursor over a page's bytes. The array goes on for [#PADDING] bytes past the end, so that a
/// whole word can be loaded wherever a value starts.
final class PageBytes {
    static final int PADDING = Long.BYTES;

    private final byte[] array;
    private final int end;
    private int position;

    PageBytes(byte[] array, int position, int end) {
        this.array = array;
        this.position = position;
        this.end = end;
    }

    static PageBytes allocate(int length) {
        return new PageBytes(new byte[Math.addExact(length, PADDING)], 0, length);
    }

    /// Good only until the thread needs another [Scratch] array.
    static PageBytes borrow(int length) {
        return new PageBytes(Scratch.bytes(Math.addExact(length, PADDING)), 0, length);
    }

    byte[] array() {
        return array;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /// Moves past `length` bytes, and gives where they start.
    int skip(long length) throws IOException {
        if (length < 0 || length > remaining()) {
            throw new IOException("a page is cut short");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    PageBytes take(long length) throws IOException {
        int start = skip(length);
        return new PageBytes(array, start, position);
    }

    /// Takes as many bytes as the next four say.
    PageBytes takeCounted() throws IOException {
        return take(nextInt(Integer.BYTES));
    }

    ByteBuffer takeBuffer(long length) throws IOException {
        return ByteBuffer.wrap(array, skip(length), (int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// A number of `length` bytes, with the lowest first.
    int nextInt(int length) throws IOException {
        int start = skip(length);
        int value = 0;
        for (int index = 0; index < length; index++) {
            value |= (array[start + index] & 0xFF) << (index * Byte.SIZE);
        }
        return value;
    }

    long nextVarint() throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = array[skip(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    PageBytes copy() {
        return new PageBytes(array, position, end);
    }
}
