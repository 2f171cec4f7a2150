/// Gathers the ratios of all the suites into one table and one chart.
@NullMarked
package dev.tarn.bench.summary;

import org.jspecify.annotations.NullMarked;
