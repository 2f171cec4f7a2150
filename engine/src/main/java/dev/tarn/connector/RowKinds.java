package dev.tarn.connector;

import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/// Changes with Flink's name for each: `+I`, `-D`, or `-U` and then `+U` for an update.
public record RowKinds(Batch rows, List<String> kinds) {
    /// A retraction that a row with its key follows is moved to just before that.
    ///
    /// @param key the positions of columns in which no two rows are alike, if any are known
    public static RowKinds of(List<Type> types, Batch changes, Optional<List<Integer>> key) {
        int rowCount = changes.rowCount();
        if (changes.weights().isEmpty()) {
            return new RowKinds(changes, Collections.nCopies(rowCount, "+I"));
        }
        long[] weights = changes.weights().get().values();
        int[] keys =
                key.map(columns ->
                                columns.isEmpty()
                                        ? new int[rowCount]
                                        : KeyIndex.of(columns.stream().map(types::get).toList())
                                                .add(
                                                        columns.stream()
                                                                .map(changes::column)
                                                                .toList()))
                        .orElseGet(() -> Rows.range(0, rowCount));
        Map<Integer, Integer> retractionOfKey = new HashMap<>();
        Map<Integer, Integer> retractionBefore = new HashMap<>();
        for (int row = 0; row < rowCount; row++) {
            Integer retraction =
                    weights[row] < 0
                            ? retractionOfKey.put(keys[row], row)
                            : retractionOfKey.remove(keys[row]);
            if (retraction != null && weights[row] > 0) {
                retractionBefore.put(row, retraction);
            }
        }
        Set<Integer> moved = Set.copyOf(retractionBefore.values());
        IntStream.Builder order = IntStream.builder();
        List<String> kinds = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            Integer retraction = retractionBefore.get(row);
            if (retraction != null) {
                order.add(retraction).add(row);
                kinds.addAll(List.of("-U", "+U"));
            } else if (!moved.contains(row)) {
                for (long copy = 0; copy < Math.abs(weights[row]); copy++) {
                    order.add(row);
                    kinds.add(weights[row] < 0 ? "-D" : "+I");
                }
            }
        }
        return new RowKinds(changes.take(order.build().toArray()), kinds);
    }
}
