package dev.tarn.storage.scan;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.connector.ScanRequest;
import dev.tarn.storage.part.BlockSummary;
import dev.tarn.storage.part.PartColumn;
import dev.tarn.storage.part.PartReader;
import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.key.Ordering;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Tests a scan's ranges on a group's integers as they lie packed, before anything is decoded.
final class Sieve {
    /// A range that is only a hint is tested where the block's bounds suggest that it drops most
    /// rows.
    private static final double MOST_PASSING_SHARE = 0.3;

    /// What a scan's ranges leave of one column.
    private record Mesh(int position, StoredColumn column, long low, long high, boolean isHint) {}

    private final Map<Integer, Mesh> meshes = new LinkedHashMap<>();

    Sieve(List<StoredColumn> columns, List<ScanRequest.ColumnRange> ranges) {

        for (ScanRequest.ColumnRange range : ranges) {
            if (range.column() < columns.size()
                    && isPlainLong(columns.get(range.column()).type())) {
                meshes.merge(
                        range.column(), meshOf(range, columns.get(range.column())), Sieve::both);
            }
        }
    }

    /// Clears the bits of `kept`, which counts from the stretch's first row, for rows out of range.
    /// It gives, by their positions, the columns whose kept rows are now sure to lie in a range.
    Map<Integer, LongRange> sift(PartReader part, Pruning.Stretch stretch, long[] kept) {
        Map<Integer, LongRange> known = new HashMap<>();
        for (Mesh mesh : meshes.values()) {
            sift(part.column(mesh.column()), stretch, mesh, kept)
                    .ifPresent(range -> known.put(mesh.position(), range));
        }
        return known;
    }

    /// The rows whose value is at most `limit`, if that can be told without decoding them.
    static Optional<BitSet> rowsAtMost(
            PartReader part, StoredColumn column, Pruning.Stretch stretch, long limit) {
        long[] rows = RowBits.all(stretch.to() - stretch.from()).words();
        return isPlainLong(column.type())
                ? sift(
                                part.column(column),
                                stretch,
                                new Mesh(0, column, Long.MIN_VALUE, limit, /* isHint= */ false),
                                rows)
                        .map(_ -> BitSet.valueOf(rows))
                : Optional.empty();
    }

    private static Optional<LongRange> sift(
            PartColumn column, Pruning.Stretch stretch, Mesh mesh, long[] kept) {
        BlockSummary summary = column.summary(stretch.group());
        if (summary.bounds().isEmpty()) {
            // Integers lack bounds only if all are NULL.
            Arrays.fill(kept, 0);
            return Optional.of(new LongRange(mesh.low(), mesh.high()));
        }
        long min = summary.bounds().get().min().asLong();
        long max = summary.bounds().get().max().asLong();
        var range = new LongRange(Math.max(min, mesh.low()), Math.min(max, mesh.high()));
        if (range.lowest() > range.highest()) {
            Arrays.fill(kept, 0);
            return Optional.of(range);
        }
        if (range.lowest() == min && range.highest() == max && summary.nullCount() == 0) {
            return Optional.of(range);
        }
        boolean isWorthwhile =
                !mesh.isHint()
                        || (double) range.highest() - range.lowest() + 1
                                <= MOST_PASSING_SHARE * ((double) max - min + 1);
        return isWorthwhile && column.keepBetween(stretch.from(), stretch.to(), range, kept)
                ? Optional.of(range)
                : Optional.empty();
    }

    private static Mesh meshOf(ScanRequest.ColumnRange range, StoredColumn column) {
        return new Mesh(
                range.column(),
                column,
                limit(range.low(), column.type(), Long.MIN_VALUE),
                limit(range.high(), column.type(), Long.MAX_VALUE),
                range.isHint() || !range.members().isEmpty());
    }

    private static Mesh both(Mesh one, Mesh other) {
        return new Mesh(
                one.position(),
                one.column(),
                Math.max(one.low(), other.low()),
                Math.min(one.high(), other.high()),
                one.isHint() && other.isHint());
    }

    private static long limit(Optional<Value> limit, Type type, long otherwise) {
        return limit.isPresent() && !limit.get().isNull() && limit.get().type().equals(type)
                ? limit.get().asLong()
                : otherwise;
    }

    private static boolean isPlainLong(Type type) {
        return type.layout() == Layout.LONG && Ordering.isNormal(type);
    }
}
