/// A streaming engine in a JVM of its own, which runs the scripts that it is sent. Tarn's is here,
/// and Flink's is in the module `bench/flink`.
@NullMarked
package dev.tarn.bench.worker;

import org.jspecify.annotations.NullMarked;
