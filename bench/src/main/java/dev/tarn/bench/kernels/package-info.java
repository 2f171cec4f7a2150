/// Times single loops with JMH.
@NullMarked
package dev.tarn.bench.kernels;

import org.jspecify.annotations.NullMarked;
