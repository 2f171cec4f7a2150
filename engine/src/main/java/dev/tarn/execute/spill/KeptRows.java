package dev.tarn.execute.spill;

import dev.tarn.connector.Morsel;
import dev.tarn.execute.memory.KeptBatch;
import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.memory.MemoryLimit;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.expression.Column;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Rows in their order, in memory or on disk, which can be read any number of times.
public record KeptRows(List<Column> layout, List<KeptBatch> batches) {
    /// Runs a flow, and keeps its rows for as long as `memory` is open.
    public static KeptRows of(Flow flow, Execution execution, Memory memory) {
        List<Type> types = flow.types();
        return new KeptRows(
                flow.layout(),
                execution.inOrder(
                        flow,
                        batch -> {
                            Batch rows = batch.compacted();
                            // Whoever reads them may flatten them.
                            long bytes = rows.flatBytes();
                            return memory.tryKeep(bytes)
                                    ? new KeptBatch(rows.rowCount(), bytes, () -> rows)
                                    : memory.spill(types, rows.flattened());
                        }));
    }

    /// The same, for rows that must fit in memory.
    public static KeptRows inMemory(Flow flow, Execution execution, Memory memory) {
        return new KeptRows(
                flow.layout(),
                execution.inOrder(
                        flow,
                        batch -> {
                            KeptBatch kept = KeptBatch.inMemory(batch.flattened());
                            memory.reserve(kept.bytes());
                            return kept;
                        }));
    }

    public List<Type> types() {
        return Column.typesOf(layout);
    }

    public long rowCount() {
        return batches.stream().mapToLong(KeptBatch::rowCount).sum();
    }

    public long bytes() {
        return batches.stream().mapToLong(KeptBatch::bytes).sum();
    }

    public long bytesToProcess() {
        return MemoryLimit.toProcess(bytes(), rowCount());
    }

    public KeptRows plus(KeptRows more) {
        return new KeptRows(
                layout, Stream.concat(batches.stream(), more.batches.stream()).toList());
    }

    /// All of them as one batch, with flat columns.
    public Batch read(Execution execution) {
        return execution.concat(types(), batches.stream().map(KeptBatch::read).toList());
    }

    /// The same, where columns may keep their dictionaries.
    public Batch readCompactly(Execution execution) {
        return execution.combine(
                types(), batches.stream().map(KeptBatch::read).toList(), Vectors::join);
    }

    public Flow toFlow(Execution execution) {
        List<Morsel> morsels = new ArrayList<>();
        for (KeptRows some : cut(MemoryLimit.toProcess(0, 8L * execution.batchRows()))) {
            morsels.add(out ->
                    some.batches.forEach(kept -> {
                        Batch rows = kept.read();
                        execution.emit(0, rows.rowCount(), rows::slice, out);
                    }));
        }
        return Flow.ofMorsels(layout, morsels);
    }

    /// Stretches that each take at most `mostBytes` to process, or are one row.
    public List<KeptRows> cut(long mostBytes) {
        List<KeptRows> stretches = new ArrayList<>();
        List<KeptBatch> stretch = new ArrayList<>();
        long bytes = 0;
        for (KeptBatch batch : batches) {
            int step =
                    Math.clamp(
                            mostBytes * batch.rowCount() / batch.bytesToProcess(),
                            1,
                            batch.rowCount());
            for (int from = 0; from < batch.rowCount(); from += step) {
                KeptBatch piece = batch.slice(from, Math.min(batch.rowCount(), from + step));
                if (!stretch.isEmpty() && bytes + piece.bytesToProcess() > mostBytes) {
                    stretches.add(new KeptRows(layout, stretch));
                    stretch = new ArrayList<>();
                    bytes = 0;
                }
                stretch.add(piece);
                bytes += piece.bytesToProcess();
            }
        }
        if (!stretch.isEmpty()) {
            stretches.add(new KeptRows(layout, stretch));
        }
        return stretches;
    }
}
