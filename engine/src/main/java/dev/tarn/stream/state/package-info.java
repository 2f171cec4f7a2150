/// The rows that operators remember. A [dev.tarn.stream.state.StateTable] is a cache in memory over
/// a hidden replacing table. To checkpoint is to write the rows that have changed, in the commit
/// that has the output. To spill is to do the same, and then empty the cache.
@NullMarked
package dev.tarn.stream.state;

import org.jspecify.annotations.NullMarked;
