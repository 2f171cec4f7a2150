/// Times whole processes, from their start to their last result.
@NullMarked
package dev.tarn.bench.start;

import org.jspecify.annotations.NullMarked;
