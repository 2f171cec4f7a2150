package dev.tarn.stream.flow;

import dev.tarn.type.Type;
import java.util.List;
import java.util.OptionalInt;

/// The changes that an operator reads.
///
/// @param seen the position of a column with the watermark that each row met as it arrived. It is
///   the last, and is not among the `types`.
/// @param updates whether rows can be retracted
public record Input(Outlet outlet, List<Type> types, OptionalInt seen, boolean updates) {
    public int width() {
        return types.size();
    }
}
