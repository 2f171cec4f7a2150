package dev.tarn.mysql.wire;

import dev.tarn.type.Bytes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Reads the fields of a packet in turn.
public final class Payload {
    private static final int NULL_CELL = 0xFB;

    private final byte[] bytes;
    private int position;
    private int end;

    public Payload(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public Payload(Bytes view) {
        this(view.array(), view.offset(), view.end());
    }

    private Payload(byte[] bytes, int position, int end) {
        this.bytes = bytes;
        this.position = position;
        this.end = end;
    }

    public int remaining() {
        return end - position;
    }

    public int peek() {
        return bytes[position] & 0xFF;
    }

    public void skip(int length) {
        position += Objects.checkIndex(length, remaining() + 1);
    }

    public void dropLast(int length) {
        end -= length;
    }

    /// An unsigned number whose least byte comes first.
    public long little(int length) {
        long number = 0;
        for (int index = 0; index < length; index++) {
            number |= (long) unsignedByte() << (index * Byte.SIZE);
        }
        return number;
    }

    /// An unsigned number whose greatest byte comes first.
    public long big(int length) {
        long number = 0;
        for (int index = 0; index < length; index++) {
            number = (number << Byte.SIZE) | unsignedByte();
        }
        return number;
    }

    public long signed(int length) {
        int unused = Long.SIZE - length * Byte.SIZE;
        return (little(length) << unused) >> unused;
    }

    public int unsignedByte() {
        return bytes[Objects.checkIndex(position++, end)] & 0xFF;
    }

    /// A "length-encoded integer".
    public int count() {
        int first = unsignedByte();
        return Math.toIntExact(
                switch (first) {
                    case 0xFC -> little(2);
                    case 0xFD -> little(3);
                    case 0xFE -> little(8);
                    default -> first;
                });
    }

    public Bytes bytes(int length) {
        skip(length);
        return new Bytes(bytes, position - length, length);
    }

    public Bytes rest() {
        return bytes(remaining());
    }

    /// A cell of a query's row.
    public @Nullable Bytes cell() {
        if (peek() == NULL_CELL) {
            position++;
            return null;
        }
        return bytes(count());
    }
}
