/// Keeps a result for each group of rows. Counts and exact sums add and subtract. Anything else
/// that can be merged keeps a tree of partial results, and the rest read their whole group again.
@NullMarked
package dev.tarn.stream.group;

import org.jspecify.annotations.NullMarked;
