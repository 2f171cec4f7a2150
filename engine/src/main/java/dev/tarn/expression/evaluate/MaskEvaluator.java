package dev.tarn.expression.evaluate;

import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `CASE WHEN condition THEN text ELSE constant END`, as subtotals have for each key. Text in a
/// dictionary stays in it, with the constant as one entry more.
final class MaskEvaluator implements Evaluator {
    private final CaseEvaluator general;
    private final int position;
    private final Value otherwise;
    private @Nullable FlatVector lastDictionary;
    private @Nullable FlatVector withOtherwise;

    MaskEvaluator(CaseEvaluator general, int position, Value otherwise) {
        this.general = general;
        this.position = position;
        this.otherwise = otherwise;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (!(batch.column(position) instanceof DictionaryVector(FlatVector dictionary, int[] ids))
                || (dictionary != lastDictionary
                        && dictionary.size()
                                > (long) DictionaryEvaluator.MOST_ENTRIES_PER_ROW * ids.length)) {
            return general.evaluate(batch);
        }
        if (dictionary != lastDictionary || withOtherwise == null) {
            lastDictionary = dictionary;
            withOtherwise =
                    Vectors.concat(
                            general.type(), List.of(dictionary, ConstantVector.of(otherwise, 1)));
        }
        int[] masked = new int[ids.length];
        Arrays.fill(masked, dictionary.size());
        for (int row : general.branches().getFirst().condition().select(batch)) {
            masked[row] = ids[row];
        }
        return new DictionaryVector(withOtherwise, masked);
    }
}
