package dev.tarn.vector.key;

import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Numbers distinct keys, and keeps the first row that had each.
public final class DistinctKeys {
    private final KeyIndex index;
    private final int columnCount;

    /// By their positions, the columns whose values the index cannot give back as they came.
    private final Map<Integer, VectorBuilder> copies = new HashMap<>();

    private long copiedBytes;

    public DistinctKeys(List<Type> types) {
        index = KeyIndex.of(types);
        columnCount = types.size();
        for (int column = 0; column < columnCount; column++) {
            Type type = types.get(column);
            if (!Ordering.isNormal(type) || type.layout() == Layout.WIDE) {
                copies.put(column, VectorBuilder.of(type, 0));
            }
        }
    }

    public int[] add(List<Vector> keys) {
        int sizeBefore = index.size();
        int[] ids = index.add(keys);
        if (index.size() > sizeBefore && !copies.isEmpty()) {
            int[] firstRows = KeyIndex.firstRows(ids, sizeBefore, index.size());
            copies.forEach((column, copy) -> {
                FlatVector added = keys.get(column).take(firstRows).flatten();
                copy.appendAll(added);
                copiedBytes += added.retainedBytes();
            });
        }
        return ids;
    }

    public int size() {
        return index.size();
    }

    public long retainedBytes() {
        return index.retainedBytes() + copiedBytes;
    }

    /// The keys in the order of their numbers.
    public List<FlatVector> build() {
        return buildCompactly().stream().map(Vector::flatten).toList();
    }

    /// The same, where text may point into a dictionary.
    public List<Vector> buildCompactly() {
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < columnCount; column++) {
            VectorBuilder copy = copies.get(column);
            columns.add(copy == null ? index.keys(column) : copy.build());
        }
        return columns;
    }
}
