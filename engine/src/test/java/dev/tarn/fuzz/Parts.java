package dev.tarn.fuzz;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.dialect.Dialect;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.disk.LocalDisk;
import dev.tarn.storage.part.Bounds;
import dev.tarn.storage.part.EncodedGroup;
import dev.tarn.storage.part.PartColumn;
import dev.tarn.storage.part.PartFile;
import dev.tarn.storage.part.PartFolder;
import dev.tarn.storage.part.PartReader;
import dev.tarn.storage.part.PartShape;
import dev.tarn.storage.part.PartSketches;
import dev.tarn.storage.part.PartWriter;
import dev.tarn.storage.part.SortedPart;
import dev.tarn.storage.part.Workspace;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.Int128;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.DistinctSketch;
import dev.tarn.vector.sort.Threads;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Makes parts that lie in memory, and reads them in each way that the engine does.
final class Parts {
    static final int GROUP_ROWS = 70;

    /// Every list holds doubles, which take eight bytes each. Other values take none if they are
    /// all equal, so a small and sound block could hold billions of them.
    static final List<StoredColumn> COLUMNS =
            stored(
                    """
                    id BIGINT, word VARCHAR, runs INT, text VARCHAR, wide DECIMAL(38, 2), real DOUBLE,
                    list ARRAY<DOUBLE>, pairs MAP<VARCHAR, DOUBLE>, fields STRUCT<x INT, y VARCHAR>
                    """);

    private static final Path LOG = Path.of("nowhere.log");

    private Parts() {}

    static PartFolder folder() {
        return new PartFolder(LocalDisk.DURABLE, LOG, Integer.MAX_VALUE);
    }

    static EncodedGroup group(PartShape shape, int firstRow) {
        List<FlatVector> vectors = new ArrayList<>();
        for (StoredColumn column : shape.columns()) {
            vectors.add(
                    Vectors.of(
                            column.type(),
                            IntStream.range(firstRow, firstRow + GROUP_ROWS)
                                    .mapToObj(row -> valueOf(column.field().name(), row))
                                    .toList()));
        }
        return EncodedGroup.of(shape, Batch.of(GROUP_ROWS, vectors), Threads.CALLER).getFirst();
    }

    static PartFile write(PartShape shape, List<EncodedGroup> groups) {
        PartWriter writer = new Workspace(folder()).create(shape);
        groups.forEach(writer::append);
        return writer.finish();
    }

    /// Reads all of a part, unless it is refused as damaged and by name.
    static void read(PartFile file, PartShape shape) {
        try {
            PartReader part = file.open();
            shape.columns().forEach(column -> read(part, part.column(column)));
            var sorted = new SortedPart(part, shape.columns().subList(0, shape.keyIds().size()));
            if (!shape.keyIds().isEmpty()) {
                sorted.find(sorted.read(0, 2), _ -> true);
            }
            part.verify();
        } catch (SqlError error) {
            if (error.code() != ErrorCode.DAMAGED_DATA
                    || !error.reason().contains(LOG.toString())) {
                throw error;
            }
        }
    }

    private static void read(PartReader part, PartColumn column) {
        DistinctSketch sketch = PartSketches.empty();
        column.sketch().ifPresent(sketch::merge);
        sketch.estimate();
        IntStream.range(0, part.groupCount())
                .mapToObj(group -> column.summary(group).bounds())
                .flatMap(Optional::stream)
                .reduce(Bounds::union)
                .ifPresent(bounds -> bounds.union(bounds));

        List<Object> values = valuesOf(column.read(0, part.rowCount()));
        int[] few = {part.rowCount() - 1, 3, 3};
        requireRows(values, few, column.take(few));
        int firstEnd = part.endOf(0);
        long[] bits = {-1L >>> Math.max(0, Long.SIZE - firstEnd) & ~2L};
        requireRows(
                values,
                Rows.ofBits(bits),
                column.lazily(0, new RowBits(bits), Optional.empty()).load());
        column.keepBetween(0, firstEnd, new LongRange(1, 2), bits);
    }

    private static void requireRows(List<Object> values, int[] rows, Vector taken) {
        if (!Arrays.stream(rows).mapToObj(values::get).toList().equals(valuesOf(taken))) {
            throw new AssertionError("two ways of reading a block disagree");
        }
    }

    private static List<Object> valuesOf(Vector vector) {
        return IntStream.range(0, vector.size()).mapToObj(vector.flatten()::get).toList();
    }

    private static Object valueOf(String column, int row) {
        long number = row;
        Bytes word = Bytes.of("w" + row % 3);
        return switch (column) {
            case "id" -> number;
            case "word" -> word;
            case "runs" -> number / 35;
            case String _ when row % 8 > 0 && !column.equals("text") -> null;
            case "text" -> row % 9 == 0 ? null : Bytes.of("" + row);
            case "wide" -> new Int128(row / 40, -row).boxed();
            case "real" -> row / 2.0;
            case "list" -> List.of(1.5, row / 2.0);
            case "pairs" -> List.of(List.of(word, 1.5), List.of(Bytes.of("k"), 2.5));
            default -> List.of(number, word);
        };
    }

    private static List<StoredColumn> stored(String list) {
        List<StoredColumn> columns = new ArrayList<>();
        for (Field field : Columns.of(list, Dialect.TARN)) {
            columns.add(
                    new StoredColumn(
                            columns.size() + 1, field, Optional.empty(), Optional.empty()));
        }
        return List.copyOf(columns);
    }
}
