package dev.tarn.storage.block;

import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import java.nio.ByteBuffer;

/// Strings of bytes, end to end.
///
/// ```
/// | an offset for each row, and the end: packed | bytes | padding: 8 |
/// ```
record BytesBlock(PackedLongs offsets, ByteBuffer bytes) implements BlockReader {

    /// Up to this length, moving words costs less than a call.
    private static final int SHORT_BYTES = 64;

    /// With more than one short value in so many wanted, one copy of them all costs less than
    /// waiting for memory at each.
    private static final int DENSE_ROWS = 8;

    /// Room after the last value, so that it too can be read in whole words.
    static final int SLACK_BYTES = 2 * Long.BYTES;

    static void write(BytesVector values, BlockOutput out) {
        int[] offsets = values.offsets();
        int byteCount = offsets[values.size()] - offsets[0];
        long[] fromZero = new long[offsets.length];
        for (int index = 0; index < offsets.length; index++) {
            fromZero[index] = (long) offsets[index] - offsets[0];
        }
        PackedLongs.write(fromZero, out);
        out.reserve((long) byteCount + Long.BYTES).put(values.data(), offsets[0], byteCount);
    }

    static BytesBlock open(ByteBuffer in, int rowCount) {
        PackedLongs offsets = PackedLongs.open(in, rowCount + 1);
        return new BytesBlock(offsets, BlockOutput.section(in, offsets.get(rowCount) + Long.BYTES));
    }

    @Override
    public BytesVector read(int from, int to) {
        int start = (int) offsets.get(from);
        int[] readOffsets = offsets.readInts(from, to + 1, start);
        int byteCount = readOffsets[to - from];
        byte[] data = new byte[byteCount + SLACK_BYTES];
        bytes.get(start, data, 0, byteCount);
        return new BytesVector(data, readOffsets, Nulls.NONE);
    }

    @Override
    public BytesVector take(int first, int[] rows) {
        int end = Rows.highest(rows) + 1;
        if ((long) rows.length * DENSE_ROWS > end
                && offsets.get(first + end) - offsets.get(first) < (long) end * SHORT_BYTES) {
            return read(first, first + end).take(rows);
        }
        return takeScattered(first, rows);
    }

    private BytesVector takeScattered(int first, int[] rows) {
        int[] starts = offsets.takeInts(first, rows);
        int[] ends = offsets.takeInts(first + 1, rows);
        int[] takenOffsets = new int[rows.length + 1];
        long byteCount = 0;
        for (int index = 0; index < rows.length; index++) {
            byteCount += ends[index] - starts[index];
            takenOffsets[index + 1] = (int) byteCount;
        }
        byte[] data = new byte[Capacity.checked(byteCount + SLACK_BYTES)];
        for (int index = 0; index < rows.length; index++) {
            int target = takenOffsets[index];
            copy(starts[index], data, target, takenOffsets[index + 1] - target);
        }
        return new BytesVector(data, takenOffsets, Nulls.NONE);
    }

    private void copy(int source, byte[] data, int target, int length) {
        if (length > SHORT_BYTES) {
            bytes.get(source, data, target, length);
            return;
        }
        // The next value overwrites the excess.
        for (int done = 0; done < length; done += Long.BYTES) {
            Words.put(data, target + done, Words.get(bytes, source + done));
        }
    }

    /// A NULL may still span the bytes of an earlier value, which must not reach the disk.
    static BytesVector emptyNulls(BytesVector vector) {
        if (!vector.nulls().any()) {
            return vector;
        }
        var cleaned = new BytesVectorBuilder(vector.size());
        cleaned.reserveBytes(vector.offsets()[vector.size()] - vector.offsets()[0]);
        for (int row = 0; row < vector.size(); row++) {
            if (!vector.isNull(row)) {
                cleaned.write(vector.data(), vector.offsets()[row], vector.lengthAt(row));
            }
            cleaned.endValue();
        }
        return cleaned.build();
    }
}
