package dev.tarn.function;

import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// The running state of one aggregate for many groups, which are numbered from 0. One thread uses
/// it at a time. An aggregate that cares about order takes rows and states in the order given.
public interface Accumulator {
    /// Makes sure that there are `groupCount` groups. New ones are empty.
    void reserve(int groupCount);

    /// Adds row `i` of the arguments to `groups[i]`. They may be in any form, and may hold NULLs.
    void add(int[] groups, List<Vector> arguments);

    /// Adds every row to one group.
    default void addAll(int group, List<Vector> arguments, int rowCount) {
        int[] groups = new int[rowCount];
        Arrays.fill(groups, group);
        add(groups, arguments);
    }

    /// Merges row `i` of what [#states] gave into `groups[i]`. A group may be named many times.
    void merge(int[] groups, Vector states);

    /// Whether [#subtract] works, and is exact.
    default boolean canSubtract() {
        return false;
    }

    /// Undoes a [#merge] of these states.
    default void subtract(int[] groups, Vector states) {
        throw new UnsupportedOperationException();
    }

    /// The partial results of the groups from `from` up to `to`. Later changes do not touch them.
    FlatVector states(int from, int to);

    /// The final results of the groups from `from` up to `to`.
    FlatVector results(int from, int to);

    /// About how much memory the states take. Cheap enough to ask after each batch.
    long retainedBytes();
}
