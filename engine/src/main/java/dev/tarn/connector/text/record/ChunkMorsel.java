package dev.tarn.connector.text.record;

import dev.tarn.connector.Morsel;
import dev.tarn.error.SqlError;
import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/// Parses one chunk, and fails at its first bad record.
///
/// @param columns positions among the file's fields
record ChunkMorsel(
        Chunk chunk, TextFormat format, TextFormat.Body body, List<Integer> columns, int batchRows)
        implements Morsel {
    /// A grid and its bytes are read once for each column, and so should stay in the nearest
    /// caches.
    private static final int MOST_GRID_CELLS = 1 << 14;

    /// Keeps the batches of a wide table small.
    private static final int MOST_BATCH_CELLS = 1 << 18;

    @Override
    public void read(Consumer<Batch> out) {
        int mostRows = capacity(MOST_BATCH_CELLS);
        int gridCount = mostRows / capacity(MOST_GRID_CELLS);
        var grid = new FieldGrid(chunk.bytes(), body.fields().size(), capacity(MOST_GRID_CELLS));
        Map<Integer, TextFormat.FieldReader> readers = readers(columns);
        TextFormat.Splitter splitter = body.splitter(chunk);
        while (splitter.hasMore()) {
            var builders = new VectorBuilder[body.fields().size()];
            int rowCount = 0;
            for (int filled = 0; filled < gridCount && splitter.hasMore(); filled++) {
                grid.clear();
                try {
                    while (splitter.hasMore() && !grid.isFull()) {
                        splitter.splitNext(grid);
                    }
                } catch (SqlError malformed) {
                    // A bad value in an earlier row comes first.
                    parse(grid, readers, builders, 1);
                    throw malformed;
                }
                parse(grid, readers, builders, splitter.hasMore() ? gridCount : 1);
                rowCount += grid.rowCount();
            }
            if (rowCount > 0) {
                var vectors = new Vector[builders.length];
                readers.keySet().forEach(column -> vectors[column] = builders[column].build());
                out.accept(batchOf(rowCount, vectors));
            }
        }
    }

    FieldGrid newGrid() {
        return new FieldGrid(chunk.bytes(), body.fields().size(), capacity(MOST_BATCH_CELLS));
    }

    private int capacity(int mostCells) {
        return Math.clamp(
                mostCells / body.fields().size(), 1, Math.min(batchRows, chunk.bytes().length));
    }

    /// Call it before splitting, which may leave stray bytes between the fields.
    Map<Integer, TextFormat.FieldReader> readers(List<Integer> wanted) {
        boolean wellEncoded = ByteSearch.isUtf8(chunk.bytes(), 0, chunk.bytes().length);
        Map<Integer, TextFormat.FieldReader> readers = new TreeMap<>();
        for (int column : wanted) {
            TextFormat.FieldReader reader = body.reader(column);
            readers.put(column, wellEncoded ? reader : checkingEncoding(reader, column));
        }
        return readers;
    }

    /// The columns that the scan wants, out of `vectors`, which has a place for each of the file's.
    Batch batchOf(int rowCount, Vector[] vectors) {
        return Batch.of(rowCount, columns.stream().map(column -> vectors[column]).toList());
    }

    /// @param gridCount how many such grids a builder that is made now should have room for
    private void parse(
            FieldGrid grid,
            Map<Integer, TextFormat.FieldReader> readers,
            VectorBuilder[] builders,
            int gridCount) {
        int goodRows = grid.rowCount();
        SqlError failure = null;
        for (var entry : readers.entrySet()) {
            int column = entry.getKey();
            if (builders[column] == null) {
                builders[column] = builderFor(grid, column, gridCount);
            }
            VectorBuilder builder = builders[column];
            TextFormat.FieldReader reader = entry.getValue();
            int row = reader.appendPlain(grid, 0, builder);
            try {
                for (; row < goodRows; row = reader.appendPlain(grid, row + 1, builder)) {
                    reader.append(grid, row, builder);
                }
            } catch (SqlError bad) {
                // Later columns may still fail in an earlier row.
                goodRows = row;
                long line = grid.line(goodRows);
                failure = body.explain(bad.within(chunk.place(line, body.fields(), column)), line);
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    private VectorBuilder builderFor(FieldGrid grid, int column, int gridCount) {
        VectorBuilder builder =
                VectorBuilder.of(body.fields().get(column).type(), grid.rowCount() * gridCount);
        if (builder instanceof BytesVectorBuilder strings) {
            long byteCount = 0;
            for (int row = 0; row < grid.rowCount(); row++) {
                byteCount += grid.to(row, column) - grid.from(row, column);
            }
            // An eighth more, so that later grids seldom make it grow.
            strings.reserveBytes(Math.min(chunk.bytes().length, byteCount * gridCount * 9 / 8));
        }
        return builder;
    }

    private TextFormat.FieldReader checkingEncoding(TextFormat.FieldReader reader, int column) {
        if (!body.isText(column)) {
            return reader;
        }
        return (grid, row, out) -> {
            int from = grid.from(row, column);
            int to = grid.to(row, column);
            if (from < to && !ByteSearch.isUtf8(grid.bytes(), from, to)) {
                throw BadFields.badEncoding(grid.bytes(), from, to, format);
            }
            reader.append(grid, row, out);
        };
    }
}
