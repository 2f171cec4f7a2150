package dev.tarn.expression.evaluate;

import dev.tarn.vector.Batch;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import dev.tarn.vector.key.KeyIndex;
import java.util.List;

/// Computes text from a timestamp once for each run of equal ones. Rows often come in the order of
/// their time, and formatting costs far more than comparing.
///
/// @param onColumn takes batches of that column alone
record RunEvaluator(int position, Evaluator onColumn) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
        Vector column = batch.column(position);
        if (column instanceof LongVector(long[] times, Nulls nulls)
                && !nulls.any()
                && times.length > 0) {
            int[] runs = new int[times.length];
            for (int row = 1; row < times.length; row++) {
                runs[row] = runs[row - 1] + (times[row] == times[row - 1] ? 0 : 1);
            }
            int runCount = runs[times.length - 1] + 1;
            if (runCount < times.length / 2) {
                return new DictionaryVector(
                        onColumn.evaluate(
                                        Batch.of(
                                                runCount,
                                                List.of(
                                                        column.take(
                                                                KeyIndex.firstRows(
                                                                        runs, 0, runCount)))))
                                .flatten(),
                        runs);
            }
        }
        return onColumn.evaluate(Batch.of(batch.rowCount(), List.of(column)));
    }
}
