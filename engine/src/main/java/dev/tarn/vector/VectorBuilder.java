package dev.tarn.vector;

import dev.tarn.type.ArrayType;
import dev.tarn.type.MapType;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// Collects values into a flat vector. A builder is finished once it has built.
public abstract sealed class VectorBuilder
        permits LongVectorBuilder,
                DoubleVectorBuilder,
                WideVectorBuilder,
                BytesVectorBuilder,
                ListVectorBuilder,
                StructVectorBuilder {
    private final BitSet nullRows = new BitSet(0);
    int size;

    /// A builder with room for `expectedRows`, which grows if there are more.
    public static VectorBuilder of(Type type, int expectedRows) {
        return switch (type.layout()) {
            case LONG -> new LongVectorBuilder(expectedRows);
            case DOUBLE -> new DoubleVectorBuilder(expectedRows);
            case WIDE -> new WideVectorBuilder(expectedRows);
            case BYTES -> new BytesVectorBuilder(expectedRows);
            case LIST ->
                    new ListVectorBuilder(
                            type instanceof MapType map
                                    ? map.entry()
                                    : ((ArrayType) type).element(),
                            expectedRows);
            case STRUCT -> new StructVectorBuilder((StructType) type, expectedRows);
        };
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        nullRows.set(size);
        appendPlaceholder();
    }

    /// Appends a value that is boxed as in [Value].
    public final void appendBoxed(@Nullable Object value) {
        if (value == null) {
            appendNull();
        } else {
            appendPresent(value);
        }
    }

    public final void appendAll(Vector vector) {
        appendRange(vector.flatten(), 0, vector.size());
    }

    public final void appendRange(FlatVector vector, int from, int to) {
        Nulls nulls = vector.nulls();
        if (nulls.any()) {
            for (int row = from; row < to; row++) {
                if (nulls.isNull(row)) {
                    nullRows.set(size + row - from);
                }
            }
        }
        copy(vector, from, to);
        size += to - from;
    }

    /// Forgets all but the first rows, and any value that was begun and not ended.
    public void truncate(int rowCount) {
        nullRows.clear(rowCount, size);
        size = rowCount;
    }

    public abstract FlatVector build();

    final Nulls nulls() {
        return Nulls.of(nullRows);
    }

    abstract void appendPlaceholder();

    abstract void appendPresent(Object value);

    /// Copies values to the places from `size` on, and leaves `size` as it is.
    abstract void copy(FlatVector vector, int from, int to);
}
