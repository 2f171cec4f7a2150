package dev.tarn.stream.time;

import dev.tarn.expression.Expr;
import java.util.Optional;

/// Which of a partition's rows a window function can still need, when later ones come in order.
public sealed interface Need {
    /// The last so many, or the first.
    ///
    /// @param present if there is one, only the rows in which it is not NULL count
    record Few(long count, boolean fromEnd, Optional<Expr> present) implements Need {}

    /// Those whose time is at most so far before that of the last.
    record Recent(long micros) implements Need {}
}
