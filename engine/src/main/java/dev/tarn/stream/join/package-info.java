/// Joins of streams. Each side's rows wait in state for those of the other: for good, or in an
/// interval or window join until no partner can come. A lookup or temporal join keeps only one
/// side.
@NullMarked
package dev.tarn.stream.join;

import org.jspecify.annotations.NullMarked;
