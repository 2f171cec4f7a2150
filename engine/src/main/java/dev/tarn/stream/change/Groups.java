package dev.tarn.stream.change;

import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.key.KeyIndex;
import java.util.List;
import java.util.stream.IntStream;

/// The rows of one batch by their keys, which are numbered as they first appear.
///
/// @param firstRows for each group, the row that brought it
public record Groups(int[] ofRow, int[] firstRows) {
    /// By the first columns of `rows`, which have these types. With no types, all are one group.
    public static Groups of(List<Type> keyTypes, Batch rows) {
        if (keyTypes.isEmpty() || rows.rowCount() <= 1) {
            return new Groups(new int[rows.rowCount()], new int[Math.min(1, rows.rowCount())]);
        }
        KeyIndex index = KeyIndex.of(keyTypes);
        int[] ids = index.add(IntStream.range(0, keyTypes.size()).mapToObj(rows::column).toList());
        return new Groups(ids, KeyIndex.firstRows(ids, 0, index.size()));
    }

    public int count() {
        return firstRows.length;
    }

    public long[] sum(long[] values) {
        long[] sums = new long[count()];
        for (int row = 0; row < values.length; row++) {
            sums[ofRow[row]] += values[row];
        }
        return sums;
    }

    public Buckets members() {
        return Buckets.of(ofRow, count());
    }
}
