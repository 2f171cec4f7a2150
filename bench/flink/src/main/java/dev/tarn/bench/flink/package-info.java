/// Flink on a MiniCluster, as a worker of the streaming benchmarks.
@NullMarked
package dev.tarn.bench.flink;

import org.jspecify.annotations.NullMarked;
