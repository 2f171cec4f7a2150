package dev.tarn.storage.block;

import dev.tarn.vector.LongRange;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Vector;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Optional;

/// Values of which some are NULL.
///
/// ```
/// | bitmap length: 4 | bitmap, lowest bit first, 1 for NULL | the values, in another encoding |
/// ```
record NullableBlock(Nulls nulls, BlockReader values) implements BlockReader {
    static void writeBitmap(Nulls nulls, BlockOutput out) {
        byte[] bitmap = nulls.toBitSet().toByteArray();
        out.reserve(Integer.BYTES + bitmap.length).putInt(bitmap.length).put(bitmap);
    }

    static NullableBlock open(ByteBuffer in, int rowCount) {
        Nulls nulls = Nulls.of(BitSet.valueOf(BlockOutput.section(in, in.getInt())));
        return new NullableBlock(nulls, Blocks.open(in, rowCount));
    }

    @Override
    public Vector read(int from, int to) {
        return values.read(from, to).flatten().withNulls(nulls.slice(from, to));
    }

    @Override
    public Vector take(int first, int[] rows) {
        return values.take(first, rows).flatten().withNulls(nulls.take(first, rows));
    }

    @Override
    public Vector select(int first, RowBits rows) {
        return values.select(first, rows).flatten().withNulls(nulls.select(first, rows));
    }

    @Override
    public Optional<long[]> peekLongs(int first, RowBits rows) {
        return values.peekLongs(first, rows);
    }

    @Override
    public boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        nulls.removeFrom(from, kept);
        return values.keepBetween(from, to, range, kept);
    }
}
