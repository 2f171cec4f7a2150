package dev.tarn.storage.part;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.storage.block.BlockReader;
import dev.tarn.type.Value;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One column of a part, by the part's row numbers. A column that was added after the part was
/// written reads as its fill.
public final class PartColumn {
    private final PartReader part;
    private final StoredColumn column;
    private final int position;

    /// Kept so that the batches of one block share its dictionary.
    private @Nullable OpenBlock last;

    private record OpenBlock(int group, BlockReader reader) {}

    private record Slice(PartColumn column, int from, int to) implements LazyVector {
        @Override
        public Vector load() {
            return column.read(from, to);
        }

        @Override
        public Vector take(int[] rows) {
            return column.take(from, to, rows);
        }
    }

    /// @param known holds every value, if it is present
    private record Selection(
            PartColumn column, int group, int from, RowBits rows, Optional<LongRange> known)
            implements LazyVector {
        @Override
        public Vector load() {
            return column.block(group).select(first(), rows);
        }

        @Override
        public Vector take(int[] taken) {

            return column.block(group).take(first(), rows.rowsAt(taken));
        }

        @Override
        public Optional<long[]> peekLongs() {
            return column.block(group).peekLongs(first(), rows);
        }

        @Override
        public Optional<LazyVector> narrowedTo(RowBits places) {
            return Optional.of(new Selection(column, group, from, rows.at(places), known));
        }

        @Override
        public boolean liesIn(LongRange range) {
            return known.isPresent() && range.encloses(known.get());
        }

        private int first() {
            return from - column.part.startOf(group);
        }
    }

    /// @param position negative if the part lacks the column
    PartColumn(PartReader part, StoredColumn column, int position) {
        this.part = part;
        this.column = column;
        this.position = position;
    }

    public BlockSummary summary(int group) {
        if (position >= 0) {
            return part.footer().groups().get(group).blocks().get(position);
        }
        FlatVector fill = fill(1).flatten();
        int nullCount = fill.isNull(0) ? part.endOf(group) - part.startOf(group) : 0;
        return new BlockSummary(0, 0, nullCount, Bounds.of(column.type(), fill));
    }

    /// A group's stored bytes, or for a type that can hold text what those may stand for as codes
    /// of symbols.
    public long mostBytes(int group) {
        long stored = summary(group).byteCount();
        return switch (column.type().layout()) {
            case LONG, DOUBLE, WIDE -> stored;
            case BYTES, LIST, STRUCT -> Long.BYTES * stored;
        };
    }

    public Optional<byte[]> sketch() {
        return position < 0 ? Optional.empty() : part.sketchOf(position);
    }

    public LazyVector lazily(int from, int to) {
        return new Slice(this, from, to);
    }

    /// Some rows of one group, counted from `from`.
    ///
    /// @param known holds the value of each of them, if it is present
    public LazyVector lazily(int from, RowBits rows, Optional<LongRange> known) {
        return position < 0
                ? fill(rows.count())
                : new Selection(this, part.groupOf(from), from, rows, known);
    }

    public Vector read(int from, int to) {
        if (position < 0) {
            return fill(to - from);
        }
        List<Vector> pieces = new ArrayList<>(1);
        for (int row = from, group = part.groupOf(from); row < to; group++) {
            int end = Math.min(to, part.endOf(group));
            pieces.add(block(group).read(row - part.startOf(group), end - part.startOf(group)));
            row = end;
        }
        return join(pieces);
    }

    /// The values at `rows`, which cost least if they ascend.
    public Vector take(int[] rows) {
        return take(0, part.rowCount(), rows);
    }

    /// See [BlockReader#keepBetween]. The rows lie in one group, and the range within its bounds.
    public boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        int group = part.groupOf(from);
        int start = part.startOf(group);
        return position >= 0 && block(group).keepBetween(from - start, to - start, range, kept);
    }

    /// Like [#read], for a column of longs. The caller may change the array.
    public long[] readLongs(int from, int to) {
        return ((LongVector) read(from, to).flatten()).values();
    }

    public long longAt(int row) {
        return readLongs(row, row + 1)[0];
    }

    private Vector take(int from, int to, int[] rows) {
        if (position < 0) {
            return fill(rows.length);
        }
        int firstGroup = part.groupOf(from);
        if (to <= part.endOf(firstGroup)) {
            return block(firstGroup).take(from - part.startOf(firstGroup), rows);
        }
        List<Vector> pieces = new ArrayList<>(1);
        int done = 0;
        while (done < rows.length) {
            int group = part.groupOf(from + rows[done]);
            int low = part.startOf(group) - from;
            int high = part.endOf(group) - from;
            int start = done;
            while (done < rows.length && rows[done] >= low && rows[done] < high) {
                done++;
            }
            int[] inGroup = new int[done - start];
            for (int index = 0; index < inGroup.length; index++) {
                inGroup[index] = rows[start + index] - low;
            }
            pieces.add(block(group).take(0, inGroup));
        }
        return join(pieces);
    }

    private Vector join(List<Vector> pieces) {
        return Vectors.join(column.type(), pieces);
    }

    private Vector fill(int rowCount) {
        Value fill =
                column.fill()
                        .orElseThrow(
                                () -> part.damaged("it lacks the column " + column.field().name()));
        return ConstantVector.of(new Value(column.type(), fill.content()), rowCount);
    }

    private synchronized BlockReader block(int group) {
        if (last == null || last.group() != group) {
            last = new OpenBlock(group, part.openBlock(group, position));
        }
        return last.reader();
    }
}
