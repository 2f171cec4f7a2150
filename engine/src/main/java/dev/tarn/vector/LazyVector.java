package dev.tarn.vector;

import java.util.Optional;

/// A column that need not exist yet, such as an encoded block on disk.
public interface LazyVector {
    Vector load();

    /// The values at `rows`, which may repeat and come in any order.
    Vector take(int[] rows);

    /// The values of a column of longs at the start of a [Scratch] array, if that saves making a
    /// vector. A NULL's is any.
    default Optional<long[]> peekLongs() {
        return Optional.empty();
    }

    /// True only if every value is sure to be a long in `range`, and not NULL.
    default boolean liesIn(LongRange range) {
        return false;
    }

    /// Some of its rows, if it can note them more cheaply than as a list.
    default Optional<LazyVector> narrowedTo(RowBits rows) {
        return Optional.empty();
    }
}
