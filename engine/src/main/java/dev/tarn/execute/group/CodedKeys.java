package dev.tarn.execute.group;

import dev.tarn.plan.AggregateCall;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/// Merges states whose text keys point into a dictionary without repeats, as those of a partition
/// do. An entry's number then stands for its text, which is neither hashed nor copied.
final class CodedKeys {
    private CodedKeys() {}

    static Batch mergedResults(Batch states, List<Type> keyTypes, List<AggregateCall> calls) {
        List<Type> types = new ArrayList<>(keyTypes);
        List<Vector> columns = states.columns();
        for (int key = 0; key < types.size(); key++) {
            if (columns.get(key) instanceof DictionaryVector coded) {
                types.set(key, IntegerType.INT);
                columns.set(key, LongVector.ofInts(coded.ids()));
            }
        }
        var groups = new GroupTable(types, calls);
        groups.merge(states.withColumns(columns));
        Batch merged = groups.results();
        List<Vector> results = merged.columns();
        for (int key = 0; key < types.size(); key++) {
            if (states.column(key) instanceof DictionaryVector coded) {
                results.set(
                        key,
                        new DictionaryVector(
                                coded.dictionary(), ((LongVector) results.get(key)).toInts()));
            }
        }
        return merged.withColumns(results);
    }
}
