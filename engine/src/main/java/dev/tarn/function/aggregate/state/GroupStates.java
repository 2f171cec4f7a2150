package dev.tarn.function.aggregate.state;

import dev.tarn.function.Accumulator;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.DoubleVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/// What accumulators share: room that grows, and dropping the rows that NULL excludes, so that no
/// loop of theirs tests for it.
public abstract class GroupStates implements Accumulator {
    private int capacity;

    /// Extends the states to `newCapacity` groups.
    protected abstract void resize(int newCapacity);

    protected abstract void addPresent(int[] groups, List<Vector> arguments);

    void addAllPresent(int group, List<Vector> arguments, int rowCount) {
        int[] groups = new int[rowCount];
        Arrays.fill(groups, group);
        addPresent(groups, arguments);
    }

    protected Nulls skippedRows(List<Vector> arguments) {
        return Vectors.nullInAny(arguments);
    }

    @Override
    public final void reserve(int groupCount) {
        if (groupCount > capacity) {
            capacity = Capacity.grow(capacity, groupCount);
            resize(capacity);
        }
    }

    @Override
    public final void add(int[] groups, List<Vector> arguments) {
        Nulls skipped = skippedRows(arguments);
        if (skipped.any()) {
            int[] rows = skipped.otherRows(groups.length);
            addPresent(Rows.take(groups, rows), take(arguments, rows));
        } else {
            addPresent(groups, arguments);
        }
    }

    @Override
    public final void addAll(int group, List<Vector> arguments, int rowCount) {
        addAllExcept(skippedRows(arguments), group, arguments, rowCount);
    }

    /// Copies the rows that are not skipped. A loop that seldom changes its state does better to
    /// test for NULL only when it would.
    void addAllExcept(Nulls skipped, int group, List<Vector> arguments, int rowCount) {
        if (skipped.any()) {
            int[] rows = skipped.otherRows(rowCount);
            addAllPresent(group, take(arguments, rows), rows.length);
        } else {
            addAllPresent(group, arguments, rowCount);
        }
    }

    public static long[] longs(Vector vector) {
        return ((LongVector) vector.flatten()).values();
    }

    public static double[] doubles(Vector vector) {
        return ((DoubleVector) vector.flatten()).values();
    }

    public static List<FlatVector> fields(Vector structs) {
        return ((StructVector) structs.flatten()).fields();
    }

    public static StructVector struct(List<FlatVector> fields) {
        return new StructVector(fields, fields.getFirst().size(), Nulls.NONE);
    }

    /// Marks as NULL the rows below `rowCount` that pass the test.
    public static Nulls nullWhere(int rowCount, IntPredicate test) {
        var rows = new BitSet(0);
        for (int row = 0; row < rowCount; row++) {
            if (test.test(row)) {
                rows.set(row);
            }
        }
        return Nulls.of(rows);
    }

    private static List<Vector> take(List<Vector> arguments, int[] rows) {
        List<Vector> taken = new ArrayList<>(arguments);
        taken.replaceAll(argument -> argument.take(rows));
        return taken;
    }
}
