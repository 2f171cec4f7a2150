package dev.tarn.stream.group;

import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;

/// Some groups, numbered from 0.
///
/// @param ids what other state knows each by
/// @param oldDepths of their trees, before the change at hand
record Touched(long[] ids, long[] oldDepths, long[] depths) {
    int count() {
        return ids.length;
    }

    Batch asKeys() {
        return Batch.of(ids.length, List.of(LongVector.of(ids)));
    }
}
