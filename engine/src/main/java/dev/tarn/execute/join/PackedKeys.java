package dev.tarn.execute.join;

import dev.tarn.bind.query.rows.Numbered;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.KeyIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Keys of several integer columns whose ranges are narrow enough to make one long together.
record PackedKeys(List<LongRange> ranges, HeldKeys packed) implements HeldKeys {
    private static final double MOST_COMBINATIONS = 0x1p62;

    static Optional<Numbered> of(Batch keys) {
        List<LongRange> ranges = new ArrayList<>();
        double combinations = 1;
        for (Vector key : keys.columns()) {
            long[] values = ((LongVector) key.flatten()).presentValues();
            ranges.add(values.length == 0 ? new LongRange(0, 0) : LongRange.of(values));
            long span = ranges.getLast().highest() - ranges.getLast().lowest();
            combinations *= span < 0 ? Double.POSITIVE_INFINITY : span + 2.0;
        }
        if (combinations > MOST_COMBINATIONS) {
            return Optional.empty();
        }
        Batch packed = pack(ranges, keys);
        KeyIndex index = KeyIndex.of(List.of(IntegerType.BIGINT));
        return Optional.of(
                new Numbered(
                        new PackedKeys(ranges, new Indexed(index)),
                        index.add(packed.columns()),
                        index.size()));
    }

    @Override
    public int[] find(Batch keys) {
        return packed.find(pack(ranges, keys));
    }

    @Override
    public long retainedBytes() {
        return packed.retainedBytes();
    }

    /// Each column is a digit, with one value more than its range for all that lie outside.
    private static Batch pack(List<LongRange> ranges, Batch keys) {
        long[] packed = new long[keys.rowCount()];
        for (int column = 0; column < ranges.size(); column++) {
            append(
                    ranges.get(column),
                    ((LongVector) keys.column(column).flatten()).values(),
                    packed);
        }
        return Batch.of(
                packed.length, List.of(new LongVector(packed, Vectors.nullInAny(keys.columns()))));
    }

    private static void append(LongRange range, long[] values, long[] packed) {
        long radix = range.highest() - range.lowest() + 2;
        for (int row = 0; row < packed.length; row++) {
            packed[row] = packed[row] * radix + range.placeOf(values[row]);
        }
    }
}
