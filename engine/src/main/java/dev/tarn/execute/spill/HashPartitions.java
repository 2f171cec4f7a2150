package dev.tarn.execute.spill;

import dev.tarn.execute.memory.KeptBatch;
import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.memory.MemoryLimit;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Sink;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.key.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/// Rows dealt into partitions by the hash of their keys, so that each partition can be finished
/// alone, within a processor's cache and within the memory limit. One that is still too large can
/// be dealt again at the next level, by other bits of the hash.
public final class HashPartitions {
    /// The tables that finish a partition use the bits below those of the last level.
    public static final int LEVELS = 4;

    private static final int PARTITION_BITS = 7;
    private static final int COUNT = 1 << PARTITION_BITS;

    public static final Range ALL = new Range(0, COUNT);

    /// Enough rows that each partition's share of them is worth a copy.
    private static final int CHUNK_ROWS = 1 << 15;

    private static final int FEWEST_RANGE_ROWS = 1 << 13;

    /// Rows in the order of their partitions.
    private sealed interface Chunk {
        /// Where each partition starts, and then the end.
        int[] starts();

        long bytes();
    }

    private record Held(List<PartitionedColumn.Piece> pieces, int[] starts, long bytes)
            implements Chunk {}

    /// @param partitions absent where one has no rows
    private record Spilled(Map<Integer, KeptBatch> partitions, int[] starts, long bytes)
            implements Chunk {}

    /// The partitions from `from` up to `to`.
    public record Range(int from, int to) {}

    private final List<Column> layout;
    private final List<Type> types;
    private final Memory memory;
    private final int level;
    private final List<PartitionedColumn> columns;
    private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();
    private volatile boolean isSpilling;

    /// Empty partitions.
    ///
    /// @param level from 0 and below [#LEVELS]
    public HashPartitions(List<Column> layout, Memory memory, int level) {
        this.layout = layout;
        this.memory = memory;
        this.level = level;
        types = Column.typesOf(layout);
        columns = types.stream().map(PartitionedColumn::new).toList();
    }

    /// Runs a flow into partitions.
    public static HashPartitions of(
            Flow flow, List<Expr> keys, int level, Execution execution, Memory memory) {
        var partitions = new HashPartitions(flow.layout(), memory, level);
        execution.drain(flow, () -> partitions.dealer(keys));
        return partitions;
    }

    /// One worker's way in.
    public final class Writer {
        private final List<Batch> batches = new ArrayList<>();
        private int[] partitionOfRow = new int[0];
        private int rowCount;
        private long bytes;

        public void add(Batch batch, long[] hashOfRow) {
            batches.add(batch.loaded());
            bytes += batches.getLast().retainedBytes();
            if (rowCount + hashOfRow.length > partitionOfRow.length) {
                partitionOfRow =
                        Arrays.copyOf(
                                partitionOfRow,
                                Capacity.grow(
                                        partitionOfRow.length, (long) rowCount + hashOfRow.length));
            }
            int shift = Long.SIZE - (level + 1) * PARTITION_BITS;
            for (long hash : hashOfRow) {
                partitionOfRow[rowCount++] = (int) (hash >>> shift) & (COUNT - 1);
            }
            // On disk each partition's share is a write of its own, so those chunks are larger.
            if ((rowCount >= CHUNK_ROWS && !isSpilling)
                    || MemoryLimit.toProcess(bytes, rowCount) > memory.workBytes() / 2) {
                flush();
            }
        }

        public void flush() {
            if (rowCount == 0) {
                return;
            }
            Buckets byPartition = Buckets.of(Rows.first(partitionOfRow, rowCount), COUNT);
            isSpilling = !memory.tryKeep(bytes);
            chunks.add(isSpilling ? spill(byPartition) : hold(byPartition));
            batches.clear();
            rowCount = 0;
            bytes = 0;
        }

        private Chunk hold(Buckets byPartition) {
            List<PartitionedColumn.Piece> pieces = new ArrayList<>();
            for (PartitionedColumn column : columns) {
                int index = pieces.size();
                pieces.add(
                        column.arrange(
                                batches.stream().map(batch -> batch.column(index)).toList(),
                                byPartition.rows()));
            }
            long heldBytes = pieces.stream().mapToLong(PartitionedColumn.Piece::bytes).sum();
            // Text that pointed into a large dictionary has only now been copied.
            memory.reserve(heldBytes - bytes);
            return new Held(pieces, byPartition.starts(), heldBytes);
        }

        private Chunk spill(Buckets byPartition) {
            Batch all = Batch.join(types, batches);
            int[] starts = byPartition.starts();
            Map<Integer, KeptBatch> partitions = new HashMap<>();
            for (int partition = 0; partition < COUNT; partition++) {
                if (byPartition.sizeOf(partition) > 0) {
                    int[] rows =
                            Arrays.copyOfRange(
                                    byPartition.rows(), starts[partition], starts[partition + 1]);
                    partitions.put(partition, memory.spill(types, all.take(rows).flattened()));
                }
            }
            return new Spilled(
                    partitions,
                    starts,
                    partitions.values().stream().mapToLong(KeptBatch::bytes).sum());
        }
    }

    public boolean isEmpty() {
        return chunks.isEmpty();
    }

    /// All the partitions, with small neighbours together.
    public List<Range> ranges() {
        List<Range> ranges = new ArrayList<>();
        int from = 0;
        long rowCount = 0;
        long bytes = 0;
        for (int partition = 0; partition < COUNT; partition++) {
            var one = new Range(partition, partition + 1);
            long moreBytes = bytesToProcess(one);
            if (rowCount > 0
                    && (rowCount >= FEWEST_RANGE_ROWS
                            || (moreBytes > 0 && bytes + moreBytes > memory.workBytes()))) {
                ranges.add(new Range(from, partition));
                from = partition;
                rowCount = 0;
                bytes = 0;
            }
            rowCount += rowCount(one);
            bytes += moreBytes;
        }
        ranges.add(new Range(from, COUNT));
        return ranges;
    }

    public long rowCount(Range range) {
        long rowCount = 0;
        for (Chunk chunk : chunks) {
            rowCount += sizeOf(range, chunk);
        }
        return rowCount;
    }

    public long bytesToProcess(Range range) {
        long bytes = 0;
        for (Chunk chunk : chunks) {
            bytes += bytesOf(range, chunk);
        }
        return MemoryLimit.toProcess(bytes, rowCount(range));
    }

    /// The rows of some partitions as one batch. Those of one partition keep their order. A column
    /// is flat, or has a dictionary without repeats.
    public Batch read(Range range) {
        List<Chunk> all = List.copyOf(chunks);
        return all.stream().allMatch(Held.class::isInstance)
                ? read(range, all.stream().map(Held.class::cast).toList())
                : Batch.concat(
                        types, rowsOf(range).batches().stream().map(KeptBatch::read).toList());
    }

    /// The same rows, to be read a few at a time.
    public KeptRows rowsOf(Range range) {
        List<KeptBatch> batches = new ArrayList<>();
        for (Chunk chunk : chunks) {
            switch (chunk) {
                case Held held when sizeOf(range, held) > 0 ->
                        batches.add(
                                new KeptBatch(
                                        sizeOf(range, held),
                                        bytesOf(range, held),
                                        () -> read(range, List.of(held))));
                case Held _ -> {}
                case Spilled spilled ->
                        IntStream.range(range.from(), range.to())
                                .mapToObj(spilled.partitions()::get)
                                .filter(Objects::nonNull)
                                .forEach(batches::add);
            }
        }
        return new KeptRows(layout, batches);
    }

    private Batch read(Range range, List<Held> held) {
        int rowCount =
                Capacity.checked(held.stream().mapToLong(chunk -> sizeOf(range, chunk)).sum());
        List<Vector> vectors = new ArrayList<>();
        for (PartitionedColumn column : columns) {
            int index = vectors.size();
            List<PartitionedColumn.Slice> slices =
                    held.stream()
                            .map(chunk ->
                                    new PartitionedColumn.Slice(
                                            chunk.pieces().get(index),
                                            chunk.starts()[range.from()],
                                            chunk.starts()[range.to()]))
                            .toList();
            vectors.add(column.read(slices, rowCount));
        }
        return Batch.of(rowCount, vectors);
    }

    private Sink dealer(List<Expr> keys) {
        var writer = new Writer();
        var values = new Projection(keys, layout);
        List<Type> keyTypes = Exprs.typesOf(keys);
        return new Sink() {
            @Override
            public void push(Batch batch) {
                Batch rows = batch.loaded();
                writer.add(
                        rows,
                        Hashing.ofRows(keyTypes, values.apply(rows).columns(), rows.rowCount()));
            }

            @Override
            public void finish() {
                writer.flush();
            }
        };
    }

    private static int sizeOf(Range range, Chunk chunk) {
        return chunk.starts()[range.to()] - chunk.starts()[range.from()];
    }

    private static long bytesOf(Range range, Chunk chunk) {
        return chunk.bytes() * sizeOf(range, chunk) / chunk.starts()[COUNT];
    }
}
