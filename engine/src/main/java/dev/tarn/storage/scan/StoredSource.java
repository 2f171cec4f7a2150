package dev.tarn.storage.scan;

import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.storage.table.TableData;
import dev.tarn.storage.table.TablePart;
import dev.tarn.type.Field;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The rows of a stored table in one snapshot. Its fields are the columns of the table's layout,
/// and then each [RowFact].
public final class StoredSource implements TableSource {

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
        var scan = new StretchScan(visibility, request);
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
                                        .forEach(stretch -> scan.read(part, stretch, out)));
                continue;
            }
            for (Pruning.Stretch stretch : stretchesOf(part, pruning)) {
                morsels.add(stretch.to() - stretch.from(), out -> scan.read(part, stretch, out));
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
}
