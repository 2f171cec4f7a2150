package dev.tarn.stream.change;

import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.Ordering;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Operations on batches whose rows have weights. A batch without weights adds each row once.
public final class Changes {
    private Changes() {}

    public static long[] weights(Batch changes) {
        return changes.weights()
                .map(LongVector::values)
                .orElseGet(() -> filled(changes.rowCount(), 1));
    }

    public static long[] filled(int count, long value) {
        long[] values = new long[count];
        Arrays.fill(values, value);
        return values;
    }

    public static long[] longs(Vector vector) {
        return ((LongVector) vector.flatten()).values();
    }

    public static Batch weighted(Batch rows, long[] weights) {
        return rows.withWeights(LongVector.of(weights));
    }

    public static Batch retracting(Batch rows) {
        return weighted(rows, filled(rows.rowCount(), -1));
    }

    public static Batch unweighted(Batch changes) {
        return Batch.of(changes.rowCount(), changes.columns());
    }

    /// The columns from `from` up to `to`.
    public static Batch columns(Batch changes, int from, int to) {
        return columns(changes, IntStream.range(from, to).boxed().toList());
    }

    public static Batch columns(Batch changes, List<Integer> positions) {
        return changes.withColumns(positions.stream().map(changes::lazyColumn).toList());
    }

    public static Batch nulls(List<Type> types, int rowCount) {
        return Batch.of(
                rowCount,
                types.stream().map(type -> ConstantVector.ofNulls(type, rowCount)).toList());
    }

    public static Batch concat(List<Type> types, List<Batch> pieces) {
        List<Batch> filled = pieces.stream().filter(piece -> piece.rowCount() > 0).toList();
        if (filled.size() <= 1) {
            return filled.isEmpty() ? Batch.concat(types, filled) : filled.getFirst();
        }
        Batch all = Batch.join(types, filled);
        if (filled.stream().allMatch(piece -> piece.weights().isEmpty())) {
            return all;
        }
        List<LongVector> weights =
                filled.stream().map(piece -> LongVector.of(weights(piece))).toList();
        return weighted(all, longs(Vectors.concat(IntegerType.BIGINT, weights)));
    }

    /// Each distinct row once, with the sum of its weights, unless that is 0. Retractions come
    /// first, so that no key has two rows at any point.
    public static Batch net(List<Type> types, Batch changes) {
        Groups same = Groups.of(types, changes);
        Batch sums = weighted(changes.take(same.firstRows()), same.sum(weights(changes)));
        int[] retracted = rowsOfSign(sums, -1);
        int[] added = rowsOfSign(sums, 1);
        int[] order = Arrays.copyOf(retracted, retracted.length + added.length);
        System.arraycopy(added, 0, order, retracted.length, added.length);
        return sums.take(order);
    }

    public static int[] rowsOfSign(Batch changes, int sign) {
        long[] weights = weights(changes);
        return where(weights.length, row -> Long.signum(weights[row]) == sign);
    }

    /// For each row, its number as often as its weight says.
    public static int[] copies(Batch changes) {
        long[] weights = weights(changes);
        int[] rows = new int[Capacity.checked(Arrays.stream(weights).map(Math::abs).sum())];
        int count = 0;
        for (int row = 0; row < weights.length; row++) {
            int end = count + (int) Math.abs(weights[row]);
            Arrays.fill(rows, count, end, row);
            count = end;
        }
        return rows;
    }

    /// The same changes, with no weights but 1 and -1.
    public static Batch singly(Batch changes) {
        if (changes.weights().isEmpty()
                || Arrays.stream(weights(changes)).allMatch(weight -> Math.abs(weight) == 1)) {
            return changes;
        }
        Batch repeated = changes.take(copies(changes));
        return weighted(repeated, Arrays.stream(weights(repeated)).map(Long::signum).toArray());
    }

    /// The rows below `rowCount` that pass a test, in order.
    public static int[] where(int rowCount, IntPredicate test) {
        int[] rows = new int[rowCount];
        int count = 0;
        for (int row = 0; row < rowCount; row++) {
            rows[count] = row;
            count += test.test(row) ? 1 : 0;
        }
        return Rows.first(rows, count);
    }

    /// For each row, whether the two batches have the same values in their first columns, which
    /// have these types. NULL is the same as NULL.
    public static boolean[] same(List<Type> types, Batch left, Batch right) {
        boolean[] same = new boolean[left.rowCount()];
        Arrays.fill(same, true);
        for (int column = 0; column < types.size(); column++) {
            narrow(
                    same,
                    Ordering.normalize(types.get(column), left.column(column)),
                    Ordering.normalize(types.get(column), right.column(column)));
        }
        return same;
    }

    private static void narrow(boolean[] same, FlatVector left, FlatVector right) {
        if (left instanceof LongVector first
                && right instanceof LongVector second
                && !first.nulls().any()
                && !second.nulls().any()) {
            for (int row = 0; row < same.length; row++) {
                same[row] &= first.values()[row] == second.values()[row];
            }
            return;
        }
        for (int row = 0; row < same.length; row++) {
            same[row] &=
                    (left.isNull(row) || right.isNull(row))
                            ? left.isNull(row) == right.isNull(row)
                            : Ordering.compare(left, row, right, row) == 0;
        }
    }
}
