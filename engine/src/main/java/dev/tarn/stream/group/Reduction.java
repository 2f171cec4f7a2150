package dev.tarn.stream.group;

import dev.tarn.stream.change.Grouped;
import dev.tarn.type.Type;
import java.util.List;

/// Boils the rows of a group down to a few that say all that matters of them, in such a way that it
/// makes no difference whether parts of the group are boiled down first.
public interface Reduction {
    List<Type> partialTypes();

    /// Gives nothing for a group with no rows.
    ///
    /// @param rows with positive weights, and a last column that tells which came first
    Grouped ofRows(Grouped rows, int groupCount);

    Grouped ofPartials(Grouped partials, int groupCount);
}
