package dev.tarn.execute.join;

import dev.tarn.expression.Column;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.plan.JoinKeys;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.KeyIndex;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/// The held rows of a join, by key. Any number of threads may read it.
final class JoinTable {
    private final List<Column> layout;
    private final Batch rows;
    private final Batch keyColumns;
    private final Map<Integer, KeySet> keySets = new ConcurrentHashMap<>();
    private final HeldKeys keys;
    private final boolean hasKeysWithoutRows;

    /// Absent if every row has a key of its own, whose number is then the row's.
    private final Optional<Buckets> rowsByKey;

    /// @param condition with the streaming side on the left
    JoinTable(Batch held, List<Column> layout, JoinKeys condition) {
        this.layout = layout;
        rows = held.withColumns(held.columns().stream().map(JoinTable::withoutCopying).toList());
        keyColumns = new Projection(condition.rightValues(), layout).apply(held).loaded();
        List<Vector> strictKeys =
                IntStream.range(0, keyColumns.columnCount())
                        .filter(key -> !condition.keys().get(key).nullsAreEqual())
                        .mapToObj(keyColumns::column)
                        .toList();
        HeldKeys.Numbered numbered =
                HeldKeys.of(
                        Exprs.typesOf(condition.rightValues()),
                        keyColumns,
                        strictKeys.size() < keyColumns.columnCount(),
                        this::keySet);
        keys = numbered.keys();
        int[] ids = numbered.ids();
        Nulls unmatchable = Vectors.nullInAny(strictKeys);
        hasKeysWithoutRows = unmatchable.any() || ids.length < numbered.keyCount();
        for (int row : unmatchable.rows()) {
            ids[row] = KeyIndex.MISSING;
        }
        rowsByKey =
                numbered.keyCount() == ids.length && !unmatchable.any()
                        ? Optional.empty()
                        : Optional.of(Buckets.of(ids, numbered.keyCount()));
    }

    long indexBytes() {
        return keys.retainedBytes()
                + keySets.values().stream().mapToLong(KeySet::retainedBytes).sum()
                + 2L * Integer.BYTES * rowCount();
    }

    List<Column> layout() {
        return layout;
    }

    int rowCount() {
        return rows.rowCount();
    }

    Batch take(int[] heldRows) {
        return rows.take(heldRows);
    }

    Vector key(int position) {
        return keyColumns.column(position);
    }

    /// The values of a key that is plain longs.
    KeySet keySet(int position) {
        return keySets.computeIfAbsent(
                position, _ -> KeySet.of((LongVector) key(position).flatten()));
    }

    /// The number of each streaming row's key, or [KeyIndex#MISSING] if no held row matches it.
    int[] find(Batch probeKeys) {
        int[] ids = keys.find(probeKeys);
        for (int row = 0; hasKeysWithoutRows && row < ids.length; row++) {
            if (ids[row] != KeyIndex.MISSING && rowsByKey.orElseThrow().sizeOf(ids[row]) == 0) {
                ids[row] = KeyIndex.MISSING;
            }
        }
        return ids;
    }

    boolean hasUniqueKeys() {
        return rowsByKey.isEmpty();
    }

    /// The held rows of each key, unless [#hasUniqueKeys].
    Optional<Buckets> rowsByKey() {
        return rowsByKey;
    }

    /// Joined rows point into a held column of text, which also lets later steps work once a value.
    private static LazyVector withoutCopying(Vector column) {
        if (!(column instanceof BytesVector text)) {
            return column;
        }
        return new LazyVector() {
            @Override
            public Vector load() {
                return text;
            }

            @Override
            public Vector take(int[] taken) {
                return new DictionaryVector(text, taken);
            }
        };
    }
}
