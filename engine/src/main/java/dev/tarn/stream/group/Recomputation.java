package dev.tarn.stream.group;

import dev.tarn.stream.change.Grouped;

/// Keeps the rows of each group, so that a [Reduction] of them can be had after any change.
sealed interface Recomputation permits ReductionTree, WholeGroups {
    /// Applies the changes, and gives the reduction of each of the groups.
    Grouped update(Touched groups, Grouped changes);

    void forget(Touched groups);
}
