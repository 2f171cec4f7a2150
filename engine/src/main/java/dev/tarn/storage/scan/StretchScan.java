package dev.tarn.storage.scan;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.connector.ScanRequest;
import dev.tarn.storage.part.PartColumn;
import dev.tarn.storage.part.PartReader;
import dev.tarn.storage.table.TablePart;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.RowBits;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// Reads stretches of a table for one request, into batches that decode nothing until they are
/// asked.
record StretchScan(Visibility visibility, ScanRequest request) {
    private static final long MOST_BATCH_BYTES = 4L << 20;

    void read(TablePart part, Pruning.Stretch stretch, Consumer<Batch> out) {
        request.cancellation().check();
        PartReader reader = part.file().open();
        int size = stretch.to() - stretch.from();
        long[] words = visibleRows(part, stretch);
        Map<Integer, LongRange> known =
                new Sieve(stored(), request.ranges().get()).sift(reader, stretch, words);
        var kept = new RowBits(words);
        if (kept.count() == 0) {
            return;
        }
        Map<Integer, PartColumn> columns = new HashMap<>();
        for (int position : request.columns()) {
            if (position < stored().size()) {
                columns.put(position, reader.column(stored().get(position)));
            }
        }
        int batchRows = batchRows(columns.values(), reader, stretch.group());
        // If few rows are kept, one batch holds them all.
        int step = kept.count() <= batchRows ? size : batchRows;
        for (int done = 0; done < size; done += step) {
            int end = Math.min(size, done + step);
            RowBits rows = kept.slice(done, end);
            if (rows.count() > 0) {
                out.accept(
                        batchOf(
                                part,
                                columns,
                                stretch.from() + done,
                                stretch.from() + end,
                                rows,
                                known));
            }
        }
    }

    private Batch batchOf(
            TablePart part,
            Map<Integer, PartColumn> columns,
            int from,
            int to,
            RowBits rows,
            Map<Integer, LongRange> known) {
        List<LazyVector> vectors = new ArrayList<>(request.columns().size());
        for (int position : request.columns()) {
            PartColumn column = columns.get(position);
            // A fact is read at once, since a batch may be decoded after its snapshot has let go of
            // the marks.
            vectors.add(
                    column == null
                            ? RowFact.values()[position - stored().size()]
                                    .read(visibility.table(), part, from, to)
                                    .take(rows.rows())
                            : column.lazily(from, rows, Optional.ofNullable(known.get(position))));
        }
        return Batch.of(rows.count(), vectors);
    }

    private long[] visibleRows(TablePart part, Pruning.Stretch stretch) {
        long[] rows = RowBits.all(stretch.to() - stretch.from()).words();
        Nulls.of(visibility.leftOut(part, stretch.group(), stretch.from(), stretch.to()))
                .removeFrom(0, rows);
        return rows;
    }

    /// Fewer where rows are wide, since steps count their memory only between batches.
    private int batchRows(Collection<PartColumn> columns, PartReader reader, int group) {
        long bytes = 1;
        for (PartColumn column : columns) {
            bytes += column.mostBytes(group);
        }
        long rowCount = (long) reader.endOf(group) - reader.startOf(group);
        return Math.clamp(MOST_BATCH_BYTES * rowCount / bytes, 1, request.batchRows());
    }

    private List<StoredColumn> stored() {
        return visibility.table().layout().columns();
    }
}
