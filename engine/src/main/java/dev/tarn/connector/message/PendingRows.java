package dev.tarn.connector.message;

import dev.tarn.connector.ChangeMode;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.LongVectorBuilder;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import java.util.List;
import java.util.stream.IntStream;

/// A batch under construction: append a value to each [#column] that is wanted, then end the row.
final class PendingRows {
    private final List<Type> types;
    private final List<Integer> columns;
    private final boolean hasWeights;
    private final int[] wanted;

    /// One for each type. Those of columns that are not wanted stay empty.
    private final VectorBuilder[] builders;

    private LongVectorBuilder weights = new LongVectorBuilder(0);

    /// @param columns positions among `types`, as the batches are to have them
    PendingRows(List<Type> types, List<Integer> columns, ChangeMode mode) {
        this.types = types;
        this.columns = columns;
        hasWeights = mode != ChangeMode.APPEND;
        wanted = columns.stream().mapToInt(Integer::intValue).distinct().sorted().toArray();
        builders =
                types.stream().map(type -> VectorBuilder.of(type, 0)).toArray(VectorBuilder[]::new);
    }

    static PendingRows appending(List<Field> fields, List<Integer> columns) {
        return new PendingRows(
                fields.stream().map(Field::type).toList(), columns, ChangeMode.APPEND);
    }

    /// The wanted positions from `from` up to but not including `to`.
    int[] wanted(int from, int to) {
        return IntStream.of(wanted).filter(position -> position >= from && position < to).toArray();
    }

    VectorBuilder column(int position) {
        return builders[position];
    }

    void endRow(int weight) {
        weights.append(weight);
    }

    int count() {
        return weights.size();
    }

    void truncate(int rowCount) {
        weights.truncate(rowCount);
        for (int position : wanted) {
            builders[position].truncate(rowCount);
        }
    }

    Batch take() {
        int rowCount = count();
        var vectors = new Vector[builders.length];
        for (int position : wanted) {
            vectors[position] = builders[position].build();
            builders[position] = VectorBuilder.of(types.get(position), rowCount);
        }
        Batch batch =
                Batch.of(rowCount, columns.stream().map(position -> vectors[position]).toList());
        LongVector built = weights.build();
        weights = new LongVectorBuilder(rowCount);
        return hasWeights ? batch.withWeights(built) : batch;
    }
}
