package dev.tarn.execute.pipeline;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.Morsel;
import dev.tarn.execute.memory.Memory;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.sort.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// What the steps of one running statement share.
///
/// @param pool must start a thread rather than queue a task, since workers can wait for each other
public record Execution(
        Executor pool, int threads, int batchRows, Cancellation cancellation, Memory memory)
        implements Threads {
    /// For a part of the work that can be stopped by itself.
    public Execution child() {
        return new Execution(pool, threads, batchRows, cancellation.child(), memory);
    }

    public Execution with(Memory account) {
        return new Execution(pool, threads, batchRows, cancellation, account);
    }

    /// The same, with its threads from elsewhere.
    public Execution withPool(Executor other) {
        return new Execution(other, threads, batchRows, cancellation, memory);
    }

    @Override
    public int count() {
        return threads;
    }

    @Override
    public void checkCancelled() {
        cancellation.check();
    }

    @Override
    public Execution onOneThread() {
        return new Execution(pool, 1, batchRows, cancellation, memory);
    }

    /// Runs a flow to its end, and returns the sinks that its workers filled.
    public <S extends Sink> List<S> drain(Flow flow, Supplier<S> newSink) {
        return new Workers<>(this, newSink).run(flow.pipelines());
    }

    @Override
    public void runAll(List<Runnable> tasks) {
        if (threads == 1) {
            tasks.forEach(Runnable::run);
            return;
        }
        List<Morsel> morsels = tasks.stream().<Morsel>map(task -> _ -> task.run()).toList();
        this.<Sink>drain(Flow.ofMorsels(List.of(), morsels), () -> _ -> {});
    }

    /// What `keep` makes of each batch of a flow, in their order.
    public <T> List<T> inOrder(Flow flow, Function<Batch, T> keep) {
        return Collector.inOrder(drain(flow, () -> new Collector<>(keep)));
    }

    /// The rows of all the batches in one, with flat columns.
    public Batch concat(List<Type> types, List<Batch> batches) {
        return combine(types, batches, Vectors::concat);
    }

    /// The rows of all the batches in one, each of whose columns `endToEnd` makes.
    public Batch combine(
            List<Type> types,
            List<Batch> batches,
            BiFunction<Type, List<Vector>, Vector> endToEnd) {
        var columns = new Vector[types.size()];
        List<Runnable> copies =
                IntStream.range(0, columns.length)
                        .<Runnable>mapToObj(index ->
                                () ->
                                        columns[index] =
                                                endToEnd.apply(
                                                        types.get(index),
                                                        batches.stream()
                                                                .map(batch -> batch.column(index))
                                                                .toList()))
                        .toList();
        int rowCount = Capacity.checked(batches.stream().mapToLong(Batch::rowCount).sum());
        (rowCount > batchRows ? this : onOneThread()).runAll(copies);
        return Batch.of(rowCount, List.of(columns));
    }

    /// Morsels that give the rows below `rowCount`, which `rows` makes one batch at a time.
    public List<Morsel> morsels(int rowCount, BatchMaker rows) {
        long morselRows = 4L * batchRows;
        List<Morsel> morsels = new ArrayList<>();
        for (long start = 0; start < rowCount; start += morselRows) {
            int from = (int) start;
            int to = (int) Math.min(rowCount, start + morselRows);
            morsels.add(out -> emit(from, to, rows, out));
        }
        return morsels;
    }

    public void emit(int from, int to, BatchMaker rows, Consumer<Batch> out) {
        for (long start = from; start < to; start += batchRows) {
            out.accept(rows.between((int) start, (int) Math.min(to, start + batchRows)));
        }
    }

    @FunctionalInterface
    public interface BatchMaker {
        Batch between(int from, int to);
    }
}
