/// Streaming jobs on Tarn and Flink, each in a JVM of its own.
@NullMarked
package dev.tarn.bench.stream;

import org.jspecify.annotations.NullMarked;
