package dev.tarn.stream.state;

import dev.tarn.type.IntegerType;
import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.key.Hashing;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The columns of a [StateTable], and how its rows are found.
///
/// @param keyCount how many of the first columns are the key, which many rows may share
/// @param identityCount how many of them tell one row from all others: at least the key, or 0 if
///   rows may be alike
public record StateShape(List<Type> types, int keyCount, int identityCount) {
    /// One row for each key.
    public static StateShape map(List<Type> key, List<Type> values) {
        return new StateShape(concat(key, values), key.size(), key.size());
    }

    /// Any rows for each key.
    public static StateShape bag(List<Type> key, List<Type> values) {
        return new StateShape(concat(key, values), key.size(), 0);
    }

    /// For each key, one row for each value of `identity`.
    public static StateShape set(List<Type> key, List<Type> identity, List<Type> values) {
        return new StateShape(
                concat(concat(key, identity), values), key.size(), key.size() + identity.size());
    }

    public static List<Type> concat(List<Type> first, List<Type> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    public static List<Type> longs(int count) {
        return Collections.nCopies(count, IntegerType.BIGINT);
    }

    boolean hasIdentityBeyondKey() {
        return identityCount > keyCount;
    }

    List<Type> keyTypes() {
        return types.subList(0, keyCount);
    }

    List<Type> identityTypes() {
        return types.subList(0, identityCount);
    }

    /// What stored rows are sorted by. Keys of one or two integers are not hashed, so that
    /// neighbours stay together.
    long[] locators(Batch rows) {
        if (keyCount == 0
                || keyCount > 2
                || keyTypes().stream().anyMatch(type -> type.layout() != Layout.LONG)) {
            return hashes(rows, 0, keyCount);
        }
        long[] last = integersOf(rows.column(keyCount - 1));
        if (keyCount == 1) {
            return last;
        }
        long[] locators = integersOf(rows.column(0)).clone();
        for (int row = 0; row < last.length; row++) {
            locators[row] = Long.rotateLeft(locators[row], Integer.SIZE) + last[row];
        }
        return locators;
    }

    private static long[] integersOf(Vector column) {
        var keys = (LongVector) column.flatten();
        long[] values = keys.nulls().any() ? keys.values().clone() : keys.values();
        for (int row : keys.nulls().rows()) {
            values[row] = Long.MIN_VALUE;
        }
        return values;
    }

    /// What the stored rows with one locator are sorted by.
    long[] details(Batch rows) {
        return hashes(rows, keyCount, Math.max(keyCount, identityCount));
    }

    private long[] hashes(Batch rows, int from, int to) {
        return Hashing.ofRows(
                types.subList(from, to),
                IntStream.range(from, to).mapToObj(rows::column).toList(),
                rows.rowCount());
    }
}
