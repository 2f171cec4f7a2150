package dev.tarn.bench.kernels;

import dev.tarn.simd.Loop;
import dev.tarn.simd.Loops;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/// Each loop in both forms, in nanoseconds a row, on numbers of random widths of which half are
/// wanted.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(LoopsBenchmark.ROWS * LoopsBenchmark.SAMPLES)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class LoopsBenchmark {
    static final int ROWS = 16_384;
    static final int SAMPLES = 8;

    @Param public Loop loop = Loop.UNPACK;

    private final Loops vectors = Loops.onVectors();
    private List<Function<Loops, Object>> samples = List.of();

    @Setup
    public void makeSamples() {
        samples = IntStream.range(0, SAMPLES).mapToObj(seed -> loop.sample(ROWS, seed)).toList();
    }

    @Benchmark
    public void plain(Blackhole results) {
        samples.forEach(sample -> results.consume(sample.apply(Loops.PLAIN)));
    }

    @Benchmark
    public void onVectors(Blackhole results) {
        samples.forEach(sample -> results.consume(sample.apply(vectors)));
    }
}
