package dev.tarn.vector;

import dev.tarn.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Some rows, as columns. A filter or a join only notes which rows it selected; a column is read
/// when [#column] first asks for it, so rows and columns that nobody needs are never decoded.
///
/// One thread at a time may use a batch, until it is [#loaded].
public final class Batch {
    /// Small enough that a few columns stay in the processor's nearest caches.
    public static final int DEFAULT_ROWS = 16_384;

    private final int rowCount;
    private final LazyVector[] columns;
    private final @Nullable LongVector weights;

    private record Selected(LazyVector source, int[] rows) implements LazyVector {
        @Override
        public Vector load() {
            return source.take(rows);
        }

        @Override
        public Vector take(int[] taken) {
            return source.take(Rows.take(rows, taken));
        }

        @Override
        public boolean liesIn(LongRange range) {
            return source.liesIn(range);
        }
    }

    private Batch(int rowCount, LazyVector[] columns, @Nullable LongVector weights) {
        this.rowCount = rowCount;
        this.columns = columns;
        this.weights = weights;
    }

    public static Batch of(int rowCount, List<? extends LazyVector> columns) {
        return new Batch(rowCount, columns.toArray(new LazyVector[0]), null);
    }

    /// The rows of all the batches in one, with flat columns.
    public static Batch concat(List<Type> types, List<Batch> batches) {
        return combine(types, batches, Vectors::concat);
    }

    /// The same, where columns may keep their dictionaries.
    public static Batch join(List<Type> types, List<Batch> batches) {
        return combine(types, batches, Vectors::join);
    }

    private static Batch combine(
            List<Type> types,
            List<Batch> batches,
            BiFunction<Type, List<Vector>, Vector> endToEnd) {
        int rowCount = Capacity.checked(batches.stream().mapToLong(Batch::rowCount).sum());
        List<Vector> columns = new ArrayList<>();
        for (Type type : types) {
            int index = columns.size();
            columns.add(
                    endToEnd.apply(
                            type, batches.stream().map(batch -> batch.column(index)).toList()));
        }
        return of(rowCount, columns);
    }

    public int rowCount() {
        return rowCount;
    }

    public int columnCount() {
        return columns.length;
    }

    public Vector column(int index) {
        if (columns[index] instanceof Vector vector) {
            return vector;
        }
        Vector vector = columns[index].load();
        columns[index] = vector;
        return vector;
    }

    public List<Vector> columns() {
        List<Vector> vectors = new ArrayList<>(columns.length);
        for (int index = 0; index < columns.length; index++) {
            vectors.add(column(index));
        }
        return vectors;
    }

    /// The values of a column of longs, for one look: see [LazyVector#peekLongs].
    public long[] peekLongs(int index) {
        return columns[index]
                .peekLongs()
                .orElseGet(() -> ((LongVector) column(index).flatten()).values());
    }

    /// One field of a column of structs. Of selected rows, the other fields are not copied.
    public Vector field(int column, int field) {
        return columns[column] instanceof Selected(StructVector structs, int[] rows)
                ? structs.field(field).take(rows)
                : ((StructVector) column(column).flatten()).field(field);
    }

    /// A column to hand on without reading it.
    public LazyVector lazyColumn(int index) {
        return columns[index];
    }

    /// Reads every column now, which lets go of whatever they were to be read from.
    public Batch loaded() {
        return withColumns(columns());
    }

    /// Reads every column now, and also lets go of the dictionaries.
    public Batch flattened() {
        return withColumns(columns().stream().map(Vector::flatten).toList());
    }

    /// The same, but for dictionaries of text that are small beside the rows.
    public Batch compacted() {
        List<Vector> vectors = columns();
        vectors.replaceAll(column ->
                column instanceof DictionaryVector(BytesVector entries, int[] ids)
                                && entries.size() <= rowCount
                                && entries.retainedBytes() <= entries.bytesAt(ids)
                        ? column
                        : column.flatten());
        return withColumns(vectors);
    }

    /// What a batch that is [#compacted] would take once it is [#flattened].
    public long flatBytes() {
        long bytes = 0;
        for (Vector column : columns()) {
            bytes +=
                    column instanceof DictionaryVector(BytesVector entries, int[] ids)
                            ? entries.bytesAt(ids)
                            : column.retainedBytes();
        }
        return bytes;
    }

    /// In a batch of changes, how often each row is added (above 0) or retracted (below 0).
    public Optional<LongVector> weights() {
        return Optional.ofNullable(weights);
    }

    public Batch withWeights(LongVector newWeights) {
        return new Batch(rowCount, columns.clone(), newWeights);
    }

    /// The same rows with other columns.
    public Batch withColumns(List<? extends LazyVector> newColumns) {
        return new Batch(rowCount, newColumns.toArray(new LazyVector[0]), weights);
    }

    /// The same rows with more columns after these.
    public Batch append(List<? extends LazyVector> more) {
        List<LazyVector> all = new ArrayList<>(Arrays.asList(columns));
        all.addAll(more);
        return withColumns(all);
    }

    /// These rows beside those of `right`.
    public Batch beside(Batch right) {
        return append(Arrays.asList(right.columns));
    }

    /// Keeps the ascending, distinct `rows`.
    public Batch filter(int[] rows) {
        return rows.length == rowCount ? this : take(rows);
    }

    /// The same. A column that is still encoded can then be read without a list of them.
    public Batch filter(RowBits rows) {
        if (rows.count() == rowCount) {
            return this;
        }
        if (weights != null) {
            return take(rows.rows());
        }
        var kept = new LazyVector[columns.length];
        for (int index = 0; index < columns.length; index++) {
            Optional<LazyVector> narrowed = columns[index].narrowedTo(rows);
            if (narrowed.isEmpty()) {
                return take(rows.rows());
            }
            kept[index] = narrowed.get();
        }
        return new Batch(rows.count(), kept, null);
    }

    /// The given rows, which may repeat and come in any order.
    public Batch take(int[] rows) {
        var taken = new LazyVector[columns.length];
        int[] earlier = rows;
        int[] combined = rows;
        for (int index = 0; index < columns.length; index++) {
            if (columns[index] instanceof Selected selected) {
                // Neighbouring columns mostly share a selection, which is then narrowed only once.
                if (selected.rows() != earlier || combined == rows) {
                    earlier = selected.rows();
                    combined = Rows.take(selected.rows(), rows);
                }
                taken[index] = new Selected(selected.source(), combined);
            } else {
                taken[index] = new Selected(columns[index], rows);
            }
        }
        return new Batch(rows.length, taken, weights == null ? null : weights.take(rows));
    }

    public Batch slice(int from, int to) {
        return to - from == rowCount ? this : take(Rows.range(from, to));
    }

    public long retainedBytes() {
        return columns().stream().mapToLong(Vector::retainedBytes).sum();
    }
}
