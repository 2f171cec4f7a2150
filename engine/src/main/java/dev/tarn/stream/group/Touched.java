package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;

/// Some groups, numbered from 0.
///
/// @param ids what other state knows each by
/// @param wasLarge 1 for a group that had been large at some time before the change at hand
/// @param isLarge the same with that change
record Touched(long[] ids, long[] wasLarge, long[] isLarge) {
    int count() {
        return ids.length;
    }

    Batch asKeys() {
        return Batch.of(ids.length, List.of(LongVector.of(ids)));
    }

    int[] largeOnes() {
        return Changes.where(ids.length, group -> isLarge[group] != 0);
    }
}
