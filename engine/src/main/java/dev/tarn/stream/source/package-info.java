/// Where changes enter a dataflow: readers of stored tables and of ordinary sources, and the
/// watermarks that are worked out from their rows.
@NullMarked
package dev.tarn.stream.source;

import org.jspecify.annotations.NullMarked;
