package dev.tarn.expression.evaluate;

import dev.tarn.error.SqlError;
import dev.tarn.vector.Batch;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Computes an expression of one column once for each entry of that column's dictionary, and keeps
/// the results for as long as batches share the dictionary.
final class DictionaryEvaluator implements Evaluator {
    /// A dictionary serves several batches, so it pays even when it is larger than one of them.
    static final int MOST_ENTRIES_PER_ROW = 4;

    private final int position;
    private final Evaluator onColumn;
    private @Nullable FlatVector lastDictionary;
    private Optional<FlatVector> resultOfEntry = Optional.empty();

    DictionaryEvaluator(int position, Evaluator onColumn) {
        this.position = position;
        this.onColumn = onColumn;
    }

    @Override
    public Vector evaluate(Batch batch) {
        Vector column = batch.column(position);
        return throughDictionary(column).orElseGet(() -> onColumn.evaluate(batchOf(column)));
    }

    @Override
    public int[] select(Batch batch) {
        Vector column = batch.column(position);
        return throughDictionary(column)
                .map(Vectors::trueRows)
                .orElseGet(() -> onColumn.select(batchOf(column)));
    }

    private Optional<Vector> throughDictionary(Vector column) {
        if (!(column instanceof DictionaryVector(FlatVector dictionary, int[] ids))) {
            return Optional.empty();
        }
        if (dictionary != lastDictionary) {
            if (dictionary.size() > (long) MOST_ENTRIES_PER_ROW * ids.length) {
                return Optional.empty();
            }
            lastDictionary = dictionary;
            resultOfEntry = evaluateEntries(dictionary);
        }
        return resultOfEntry.map(results -> new DictionaryVector(results, ids));
    }

    private Optional<FlatVector> evaluateEntries(FlatVector dictionary) {
        try {
            return Optional.of(onColumn.evaluate(batchOf(dictionary)).flatten());
        } catch (SqlError _) {
            // No selected row need have the entry at fault. If one has, it fails row by row too.
            return Optional.empty();
        }
    }

    private static Batch batchOf(Vector column) {
        return Batch.of(column.size(), List.of(column));
    }
}
