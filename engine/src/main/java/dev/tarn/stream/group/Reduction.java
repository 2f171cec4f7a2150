package dev.tarn.stream.group;

import dev.tarn.stream.change.Grouped;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import java.util.List;
import java.util.Optional;

/// Boils the rows of a group down to a few that say all that matters of them, in such a way that it
/// makes no difference whether parts of the group are boiled down first.
public interface Reduction {
    List<Type> partialTypes();

    /// Gives nothing for a group with no rows.
    ///
    /// @param rows with positive weights, and a last column that tells which came first
    Grouped ofRows(Grouped rows, int groupCount);

    Grouped ofPartials(Grouped partials, int groupCount);

    /// Present if a group's partial result is one row, which only its most extreme rows decide.
    default Optional<Extremes> extremes() {
        return Optional.empty();
    }

    interface Extremes {
        /// For each group, whether adding or removing its `changes` may change its row of
        /// `partials`.
        boolean[] areReached(Batch partials, Grouped changes);
    }
}
