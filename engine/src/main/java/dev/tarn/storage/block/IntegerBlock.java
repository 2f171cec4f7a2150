package dev.tarn.storage.block;

import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Scratch;
import dev.tarn.vector.Vector;
import java.util.Optional;

/// Values that fit a long: one sequence of [Longs].
record IntegerBlock(Longs longs) implements BlockReader {
    static void write(long[] values, Nulls nulls, BlockOutput out) {
        Longs.write(nulls.any() ? fillNulls(values, nulls) : values, out);
    }

    @Override
    public Vector read(int from, int to) {
        return new LongVector(longs.read(from, to), Nulls.NONE);
    }

    @Override
    public Vector take(int first, int[] rows) {
        return new LongVector(longs.take(first, rows), Nulls.NONE);
    }

    @Override
    public boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        return longs.keepBetween(from, to, range, kept);
    }

    @Override
    public Vector select(int first, RowBits rows) {
        return longs instanceof PackedLongs packed
                ? LongVector.of(packed.select(first, rows, new long[rows.count()]))
                : BlockReader.super.select(first, rows);
    }

    @Override
    public Optional<long[]> peekLongs(int first, RowBits rows) {
        return longs instanceof PackedLongs packed
                ? Optional.of(packed.select(first, rows, Scratch.longs(rows.count())))
                : Optional.empty();
    }

    /// Gives each NULL a neighbour's value, which neither widens the range nor ends a run.
    private static long[] fillNulls(long[] values, Nulls nulls) {
        int firstPresent = nulls.toBitSet().nextClearBit(0);
        long last = firstPresent < values.length ? values[firstPresent] : 0;
        long[] filled = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            last = nulls.isNull(row) ? last : values[row];
            filled[row] = last;
        }
        return filled;
    }
}
