/// Operators that choose or number rows by their order: top-N, deduplication, LIMIT, and window
/// functions over partitions whose rows may come in any order.
@NullMarked
package dev.tarn.stream.rank;

import org.jspecify.annotations.NullMarked;
