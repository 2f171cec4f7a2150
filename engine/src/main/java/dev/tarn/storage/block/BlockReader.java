package dev.tarn.storage.block;

import dev.tarn.vector.LongRange;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Vector;
import java.util.Optional;

/// Decodes rows of a block. Any number of threads may share one.
public interface BlockReader {
    Vector read(int from, int to);

    /// The values at `first + rows[i]`. The rows may repeat and come in any order.
    Vector take(int first, int[] rows);

    /// Clears the bits of `kept`, which counts from `from`, for rows that are NULL or whose integer
    /// is outside `range`. False if the encoding cannot tell cheaply, and has left some of those.
    default boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        return false;
    }

    /// Like [#select]: see [LazyVector#peekLongs].
    default Optional<long[]> peekLongs(int first, RowBits rows) {
        return Optional.empty();
    }

    /// Like [#take].
    default Vector select(int first, RowBits rows) {
        return rows.hasNoGaps() ? read(first, first + rows.count()) : take(first, rows.rows());
    }
}
