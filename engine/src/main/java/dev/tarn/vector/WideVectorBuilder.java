package dev.tarn.vector;

import dev.tarn.type.Int128;
import org.jspecify.annotations.Nullable;

/// Builds a column of a wide type: a [LongVector] if its values all fit, and else a [WideVector].
public final class WideVectorBuilder extends VectorBuilder {
    private final LongVectorBuilder lows;

    /// Absent until a value needs it.
    private @Nullable LongVectorBuilder highs;

    public WideVectorBuilder(int expectedRows) {
        lows = new LongVectorBuilder(expectedRows);
    }

    public void append(Int128 value) {
        if (highs != null || !value.fitsLong()) {
            highs().append(value.high());
        }
        lows.append(value.low());
        size++;
    }

    @Override
    public void truncate(int rowCount) {
        super.truncate(rowCount);
        lows.truncate(rowCount);
        if (highs != null) {
            highs.truncate(rowCount);
        }
    }

    @Override
    public FlatVector build() {
        LongVector narrow = lows.build().withNulls(nulls());
        return highs == null
                ? narrow
                : new WideVector(highs.build().values(), narrow.values(), narrow.nulls())
                        .narrowed();
    }

    @Override
    void appendPlaceholder() {
        append(Int128.ZERO);
    }

    @Override
    void appendPresent(Object value) {
        append(Int128.unbox(value));
    }

    @Override
    void copy(FlatVector vector, int from, int to) {
        if (highs == null && vector instanceof LongVector) {
            lows.appendRange(vector.withNulls(Nulls.NONE), from, to);
            return;
        }
        WideVector wide = WideVector.from(vector.slice(from, to));
        highs().appendAll(LongVector.of(wide.highs()));
        lows.appendAll(LongVector.of(wide.lows()));
    }

    private LongVectorBuilder highs() {
        if (highs == null) {
            highs = new LongVectorBuilder(size);
            highs.appendAll(LongVector.of(WideVector.from(lows.build()).highs()));
        }
        return highs;
    }
}
