package dev.tarn.storage.scan;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.storage.part.PartColumn;
import dev.tarn.storage.part.PartReader;
import dev.tarn.storage.table.TableData;
import dev.tarn.storage.table.TablePart;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.RowBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The rows of a stored table in one snapshot. Its fields are the columns of the table's layout,
/// and then each [RowFact].
public final class StoredSource implements TableSource {
    private static final long MOST_BATCH_BYTES = 4L << 20;

    private final String name;
    private final TableData table;
    private final Visibility visibility;
    private final List<Field> fields;

    public StoredSource(String name, TableData table, Reading reading) {
        this.name = name;
        this.table = table;
        visibility = new Visibility(table, reading);
        fields =
                Stream.concat(
                                table.layout().fields().stream(),
                                Stream.of(RowFact.values()).map(fact -> fact.field(table.layout())))
                        .toList();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public TableStatistics statistics() {
        TableStatistics present = table.statistics();
        if (visibility.reading() == Reading.Plain.CURRENT) {
            return present;
        }
        long rowCount =
                table.parts().stream()
                        .filter(visibility::touches)
                        .mapToLong(TablePart::rowCount)
                        .sum();
        return new TableStatistics(
                rowCount, present.rowCount() == 0 ? Map.of() : present.columns());
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    /// Two that are equal give the same rows, so a plan may read them once.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StoredSource source
                && name.equals(source.name)
                && table.equals(source.table)
                && visibility.reading().equals(source.visibility.reading());
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public Source open(ScanRequest request) {
        var pruning = new Pruning(table, request.ranges().get());
        var morsels = new MorselPacker();
        for (TablePart part : table.parts()) {
            request.cancellation().check();
            if (!visibility.touches(part)) {
                continue;
            }
            if (part.rowCount() < MorselPacker.PACKED_ROWS) {
                // There may be thousands of these, so the workers open them.
                morsels.add(
                        part.rowCount(),
                        out ->
                                stretchesOf(part, pruning)
                                        .forEach(stretch -> scan(part, stretch, request, out)));
                continue;
            }
            for (Pruning.Stretch stretch : stretchesOf(part, pruning)) {
                morsels.add(
                        stretch.to() - stretch.from(), out -> scan(part, stretch, request, out));
            }
        }
        return Source.of(morsels.finish());
    }

    private List<Pruning.Stretch> stretchesOf(TablePart part, Pruning pruning) {
        List<Pruning.Stretch> stretches = pruning.stretchesOf(part.file().open());
        return visibility.reading() instanceof Reading.Changes(long after, _)
                ? stretches.stream()
                        .flatMap(stretch -> new ChangedRows(part, after).within(stretch).stream())
                        .toList()
                : stretches;
    }

    /// Pushes batches that decode nothing until they are asked.
    private void scan(
            TablePart part, Pruning.Stretch stretch, ScanRequest request, Consumer<Batch> out) {
        request.cancellation().check();
        int first = stretch.from();
        int size = stretch.to() - first;
        long[] kept = keptRows(part, stretch, request);
        int keptCount = Arrays.stream(kept).mapToInt(Long::bitCount).sum();
        if (keptCount == 0) {
            return;
        }
        List<Optional<PartColumn>> columns =
                request.columns().stream()
                        .map(position -> storedAt(position).map(part.file().open()::column))
                        .toList();
        int batchRows = batchRows(columns, part, stretch, request);
        // If few rows are kept, one batch holds them all.
        int step = keptCount <= batchRows ? size : batchRows;
        BitSet keptSet = BitSet.valueOf(kept);
        for (int from = first; from < stretch.to(); from += step) {
            int to = Math.min(stretch.to(), from + step);
            var rows = new RowBits(keptSet.get(from - first, to - first).toLongArray());
            if (rows.count() == 0) {
                continue;
            }
            List<LazyVector> vectors = new ArrayList<>(columns.size());
            for (Optional<PartColumn> column : columns) {
                if (column.isEmpty()) {
                    // Read at once, since a batch may be decoded after its snapshot has let go of
                    // the marks.
                    vectors.add(
                            factAt(request.columns().get(vectors.size()))
                                    .read(table, part, from, to)
                                    .take(rows.rows()));
                } else {
                    vectors.add(
                            rows.count() == to - from
                                    ? column.get().lazily(from, to)
                                    : column.get().lazily(from, to, rows));
                }
            }
            out.accept(Batch.of(rows.count(), vectors));
        }
    }

    /// Fewer where rows are wide, since steps count their memory only between batches.
    private static int batchRows(
            List<Optional<PartColumn>> columns,
            TablePart part,
            Pruning.Stretch stretch,
            ScanRequest request) {
        long bytes = 1;
        for (Optional<PartColumn> column : columns) {
            bytes += column.isPresent() ? column.get().summary(stretch.group()).byteCount() : 0;
        }
        PartReader reader = part.file().open();
        long rowCount = (long) reader.endOf(stretch.group()) - reader.startOf(stretch.group());
        return Math.clamp(MOST_BATCH_BYTES * rowCount / bytes, 1, request.batchRows());
    }

    private long[] keptRows(TablePart part, Pruning.Stretch stretch, ScanRequest request) {
        BitSet rows = visibility.leftOut(part, stretch.group(), stretch.from(), stretch.to());
        rows.flip(0, stretch.to() - stretch.from());
        long[] kept = rows.toLongArray();
        Sieve.sift(
                part.file().open(),
                stretch,
                table.layout().columns(),
                request.ranges().get(),
                kept);
        return kept;
    }

    private Optional<StoredColumn> storedAt(int position) {
        List<StoredColumn> stored = table.layout().columns();
        return position < stored.size() ? Optional.of(stored.get(position)) : Optional.empty();
    }

    private RowFact factAt(int position) {
        return RowFact.values()[position - table.layout().columns().size()];
    }
}
