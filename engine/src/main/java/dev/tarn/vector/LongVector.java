package dev.tarn.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Integers, booleans, dates, times, and decimals that fit a long.
public record LongVector(long[] values, Nulls nulls) implements FlatVector {
    public static LongVector of(long... values) {
        return new LongVector(values, Nulls.NONE);
    }

    public static LongVector ofInts(int[] ints) {
        long[] values = new long[ints.length];
        for (int row = 0; row < ints.length; row++) {
            values[row] = ints[row];
        }
        return of(values);
    }

    /// For values that are known to fit.
    public int[] toInts() {
        int[] ints = new int[values.length];
        for (int row = 0; row < ints.length; row++) {
            ints[row] = (int) values[row];
        }
        return ints;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public @Nullable Long get(int row) {
        return isNull(row) ? null : values[row];
    }

    @Override
    public LongVector withNulls(Nulls newNulls) {
        return new LongVector(values, newNulls);
    }

    @Override
    public LongVector take(int[] rows) {
        return new LongVector(Rows.take(values, rows), nulls.take(rows));
    }

    @Override
    public LongVector slice(int from, int to) {
        return new LongVector(Arrays.copyOfRange(values, from, to), nulls.slice(from, to));
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * values.length;
    }

    /// The values, with 0 in the place of each NULL. The caller must not change them.
    public long[] zeroWhereNull() {
        if (!nulls.any()) {
            return values;
        }
        long[] cleared = values.clone();
        for (int row : nulls.rows()) {
            cleared[row] = 0;
        }
        return cleared;
    }

    /// The values that are not NULL. The caller must not change them.
    public long[] presentValues() {
        return nulls.any() ? Rows.take(values, nulls.otherRows(values.length)) : values;
    }
}
