package dev.tarn.vector;

import dev.tarn.type.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Strings of bytes, end to end: row `i` is `data[offsets[i]]` up to `data[offsets[i + 1]]`. `data`
/// may have other bytes before the first row and after the last.
public record BytesVector(byte[] data, int[] offsets, Nulls nulls) implements FlatVector {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SHORT_BYTES = 2 * Long.BYTES;

    public Bytes valueAt(int row) {
        return new Bytes(data, offsets[row], lengthAt(row));
    }

    public int lengthAt(int row) {
        return offsets[row + 1] - offsets[row];
    }

    /// The `length` bytes, at most eight, from `data[position]`, with the first as the lowest.
    public long wordAt(int position, int length) {
        if (position + Long.BYTES <= data.length) {
            long word = (long) WORDS.get(data, position);
            // Two shifts, since one by 64 bits would shift by none.
            int halfOfBits = Math.min(length, Long.BYTES) * (Byte.SIZE / 2);
            return word & ~(-1L << halfOfBits << halfOfBits);
        }
        long word = 0;
        for (int index = 0; index < length; index++) {
            word |= (data[position + index] & 0xFFL) << (index * Byte.SIZE);
        }
        return word;
    }

    @Override
    public int size() {
        return offsets.length - 1;
    }

    @Override
    public @Nullable Bytes get(int row) {
        return isNull(row) ? null : valueAt(row);
    }

    @Override
    public BytesVector withNulls(Nulls newNulls) {
        return new BytesVector(data, offsets, newNulls);
    }

    @Override
    public BytesVector take(int[] rows) {
        int[] takenOffsets = new int[rows.length + 1];
        int start = rows.length == 0 ? 0 : offsets[rows[0]];
        long totalBytes = 0;
        long gaps = 0;
        for (int index = 0; index < rows.length; index++) {
            gaps |= offsets[rows[index]] - start - totalBytes;
            totalBytes += lengthAt(rows[index]);
            takenOffsets[index + 1] = (int) totalBytes;
        }
        if (gaps == 0 && 2 * totalBytes > data.length) {
            // The values already lie end to end, as they do where only NULLs are left out.
            Arrays.setAll(takenOffsets, index -> takenOffsets[index] + start);
            return new BytesVector(data, takenOffsets, nulls.take(rows));
        }
        byte[] taken = new byte[Capacity.checked(totalBytes + SHORT_BYTES)];
        for (int index = 0; index < rows.length; index++) {
            int target = takenOffsets[index];
            copy(data, offsets[rows[index]], taken, target, takenOffsets[index + 1] - target);
        }
        return new BytesVector(taken, takenOffsets, nulls.take(rows));
    }

    @Override
    public BytesVector slice(int from, int to) {
        return new BytesVector(
                data, Arrays.copyOfRange(offsets, from, to + 1), nulls.slice(from, to));
    }

    @Override
    public long retainedBytes() {
        return (long) Integer.BYTES * offsets.length + offsets[size()] - offsets[0];
    }

    /// What [#take] would retain for these rows.
    long bytesAt(int[] rows) {
        long bytes = Integer.BYTES * (rows.length + 1L);
        for (int row : rows) {
            bytes += lengthAt(row);
        }
        return bytes;
    }

    /// Appends to `target`. It may write past the end of the value, where the next one will go.
    static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= SHORT_BYTES
                && from <= source.length - SHORT_BYTES
                && at <= target.length - SHORT_BYTES) {
            // Two moves cost less than a call.
            long second = (long) WORDS.get(source, from + Long.BYTES);
            WORDS.set(target, at, (long) WORDS.get(source, from));
            WORDS.set(target, at + Long.BYTES, second);
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }
}
