package dev.tarn.function.aggregate.state;

import dev.tarn.function.Kernel;
import dev.tarn.function.math.ExactRange;
import dev.tarn.type.IntegerType;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import dev.tarn.vector.WideVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/// The sum and the count of integers or decimals. No order of adding can overflow, because a total
/// is three signed longs, of which nearly every row touches only the first:
///
/// ```text
/// total = low + carry * 2^64 + excess * 2^128
/// ```
public final class ExactTotals extends GroupStates {
    public static final Type STATE = StructType.tupleOf(Collections.nCopies(4, IntegerType.BIGINT));

    private final boolean unsigned;
    private final ExactRange range;
    private final Kernel finish;

    /// Each group's low and count, side by side so that a row touches one cache line.
    private long[] cells = new long[0];

    /// Each group's carry and excess, as far as some group has needed them.
    private long[] carries = new long[0];

    /// @param range says what a total beyond 128 bits gives
    /// @param finish makes results of a wide column of totals and a column of counts
    public ExactTotals(Type argument, ExactRange range, Kernel finish) {
        unsigned = argument == IntegerType.UBIGINT;
        this.range = range;
        this.finish = finish;
    }

    @Override
    protected void resize(int newCapacity) {
        cells = Arrays.copyOf(cells, Capacity.checked(2L * newCapacity));
    }

    @Override
    protected void addPresent(int[] groups, List<Vector> arguments) {
        FlatVector numbers = numbers(arguments.getFirst());
        if (numbers instanceof LongVector(long[] values, _)) {
            if (FewGroups.suit(cells.length / 2, groups.length)
                    && FewGroups.sum(
                            groups, values, (group, sum, count) -> addLow(2 * group, sum, count))) {
                return;
            }
            for (int row = 0; row < groups.length; row++) {
                addLow(2 * groups[row], values[row], 1);
            }
        } else {
            var wide = (WideVector) numbers;
            for (int row = 0; row < groups.length; row++) {
                addWide(2 * groups[row], wide.highs()[row], wide.lows()[row], 1);
            }
        }
    }

    @Override
    void addAllPresent(int group, List<Vector> arguments, int rowCount) {
        FlatVector numbers = numbers(arguments.getFirst());
        if (!(numbers instanceof LongVector(long[] values, _))) {
            super.addAllPresent(group, List.of(numbers), rowCount);
            return;
        }
        // Halves of longs cannot overflow in a batch, so this loop needs no test and vectorizes.
        long lowerHalves = 0;
        long upperHalves = 0;
        for (long value : values) {
            lowerHalves += value & 0xFFFF_FFFFL;
            upperHalves += value >> Integer.SIZE;
        }
        addLow(2 * group, lowerHalves, rowCount);
        addWide(2 * group, upperHalves >> Integer.SIZE, upperHalves << Integer.SIZE, 0);
    }

    @Override
    public void merge(int[] groups, Vector states) {
        List<FlatVector> fields = fields(states);
        long[] lows = longs(fields.get(0));
        long[] counts = longs(fields.get(1));
        long[] theirCarries = longs(fields.get(2));
        long[] excesses = longs(fields.get(3));
        for (int row = 0; row < groups.length; row++) {
            addLow(2 * groups[row], lows[row], counts[row]);
            if ((theirCarries[row] | excesses[row]) != 0) {
                addCarry(2 * groups[row], theirCarries[row], excesses[row]);
            }
        }
    }

    @Override
    public boolean canSubtract() {
        return true;
    }

    @Override
    public void subtract(int[] groups, Vector states) {
        List<FlatVector> fields = fields(states);
        long[] lows = longs(fields.get(0));
        long[] counts = longs(fields.get(1));
        long[] theirCarries = longs(fields.get(2));
        long[] excesses = longs(fields.get(3));
        for (int row = 0; row < groups.length; row++) {
            // The least long has no negative, but every long has a complement, which is one less.
            addLow(2 * groups[row], ~lows[row], -counts[row]);
            addLow(2 * groups[row], 1, 0);
            if ((theirCarries[row] | excesses[row]) != 0) {
                addCarry(2 * groups[row], ~theirCarries[row], -excesses[row]);
                addCarry(2 * groups[row], 1, 0);
            }
        }
    }

    @Override
    public FlatVector states(int from, int to) {
        return struct(
                List.of(
                        column(cells, 0, from, to),
                        column(cells, 1, from, to),
                        column(carries, 0, from, to),
                        column(carries, 1, from, to)));
    }

    @Override
    public FlatVector results(int from, int to) {
        LongVector counts = column(cells, 1, from, to);
        FlatVector totals =
                2 * from < carries.length ? wideTotals(from, to) : column(cells, 0, from, to);
        Nulls empty = nullWhere(to - from, row -> counts.values()[row] == 0);
        return finish.apply(List.of(totals.withNulls(totals.nulls().or(empty)), counts), to - from)
                .flatten();
    }

    @Override
    public long retainedBytes() {
        return Long.BYTES * ((long) cells.length + carries.length);
    }

    private FlatVector numbers(Vector argument) {
        FlatVector flat = argument.flatten();
        return unsigned && flat instanceof LongVector(long[] bits, Nulls nulls)
                ? new WideVector(new long[bits.length], bits, nulls).narrowed()
                : flat;
    }

    private void addLow(int cell, long value, long count) {
        long before = cells[cell];
        long after = before + value;
        cells[cell] = after;
        cells[cell + 1] += count;
        if (overflowed(before, value, after)) {
            addCarry(cell, Long.signum(value), 0);
        }
    }

    private void addWide(int cell, long high, long low, long count) {
        addLow(cell, low, count);
        if (high != low >> 63) {
            addCarry(cell, high, 0);
            // A low half with its top bit set was just added as 2^64 less than it is.
            addCarry(cell, low >>> 63, 0);
        }
    }

    private void addCarry(int cell, long carry, long excess) {
        if (cell >= carries.length) {
            carries = Arrays.copyOf(carries, cells.length);
        }
        long before = carries[cell];
        carries[cell] += carry;
        carries[cell + 1] +=
                excess + (overflowed(before, carry, carries[cell]) ? Long.signum(carry) : 0);
    }

    private FlatVector wideTotals(int from, int to) {
        long[] lows = column(cells, 0, from, to).values();
        long[] highs = column(carries, 0, from, to).values();
        long[] excesses = column(carries, 1, from, to).values();
        var overflows = new BitSet(0);
        for (int row = 0; row < lows.length; row++) {
            boolean tooLarge = excesses[row] != 0 || highs[row] == Long.MIN_VALUE;
            if (tooLarge && range.overflow() == null) {
                overflows.set(row);
            }
            highs[row] += lows[row] >> 63;
        }
        return new WideVector(highs, lows, Nulls.of(overflows)).narrowed();
    }

    private static boolean overflowed(long left, long right, long sum) {
        return ((left ^ sum) & (right ^ sum)) < 0;
    }

    private static LongVector column(long[] pairs, int side, int from, int to) {
        long[] values = new long[to - from];
        for (int group = from; group < Math.min(to, pairs.length / 2); group++) {
            values[group - from] = pairs[2 * group + side];
        }
        return LongVector.of(values);
    }
}
