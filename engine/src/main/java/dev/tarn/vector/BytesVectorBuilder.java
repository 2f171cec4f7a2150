package dev.tarn.vector;

import dev.tarn.type.Bytes;
import java.util.Arrays;

/// Builds a [BytesVector]. A value is appended whole, or written in pieces and then ended.
public final class BytesVectorBuilder extends VectorBuilder {
    private byte[] data = new byte[32];
    private int[] offsets;
    private int byteCount;

    public BytesVectorBuilder(int expectedRows) {
        offsets = new int[expectedRows + 1];
    }

    public void append(Bytes value) {
        write(value);
        endValue();
    }

    public void write(Bytes piece) {
        write(piece.array(), piece.offset(), piece.length());
    }

    public void write(byte[] source, int offset, int length) {
        reserveBytes(length);
        BytesVector.copy(source, offset, data, byteCount, length);
        byteCount += length;
    }

    /// Writes the low eight bits of `value`.
    public void writeByte(int value) {
        reserveBytes(1);
        data[byteCount++] = (byte) value;
    }

    public void endValue() {
        reserveRows(1);
        offsets[++size] = byteCount;
    }

    /// A value that has already been appended.
    public Bytes valueAt(int row) {
        return new Bytes(data, offsets[row], offsets[row + 1] - offsets[row]);
    }

    public void reserveBytes(long count) {
        if (count > data.length - byteCount) {
            data = Arrays.copyOf(data, Capacity.grow(data.length, byteCount + count));
        }
    }

    @Override
    public void truncate(int rowCount) {
        super.truncate(rowCount);
        byteCount = offsets[rowCount];
    }

    @Override
    public BytesVector build() {
        return new BytesVector(data, Rows.first(offsets, size + 1), nulls());
    }

    @Override
    void appendPlaceholder() {
        endValue();
    }

    @Override
    void appendPresent(Object value) {
        append((Bytes) value);
    }

    @Override
    void copy(FlatVector vector, int from, int to) {
        var source = (BytesVector) vector;
        int[] sourceOffsets = source.offsets();
        int shift = byteCount - sourceOffsets[from];
        write(source.data(), sourceOffsets[from], sourceOffsets[to] - sourceOffsets[from]);
        reserveRows(to - from);
        for (int index = 1; index <= to - from; index++) {
            offsets[size + index] = sourceOffsets[from + index] + shift;
        }
    }

    private void reserveRows(int count) {
        if (count >= offsets.length - size) {
            offsets = Arrays.copyOf(offsets, Capacity.grow(offsets.length, 1L + size + count));
        }
    }
}
