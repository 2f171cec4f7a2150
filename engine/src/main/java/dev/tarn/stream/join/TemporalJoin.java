package dev.tarn.stream.join;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.List;
import java.util.stream.Stream;

/// Joins each left row with the version that its key had at the row's own time, once the watermark
/// says that no earlier version can come. The last column of each side is its time, and a right row
/// with a negative weight says that its key has no version from then on.
public final class TemporalJoin extends Operator {
    private final JoinRule rule;
    private final Enrichment enrichment;
    private final int leftWidth;
    private final int rightWidth;

    /// Each of these has a row's weight after its columns.
    private final StateTable waiting;

    private final StateTable versions;

    public TemporalJoin(
            Workshop workshop, Input left, Input right, JoinRule rule, boolean isOuter) {
        super(workshop, left, right);
        this.rule = rule;
        leftWidth = left.width();
        rightWidth = right.width();
        waiting =
                newState(
                        "waiting rows",
                        StateShape.bag(
                                List.of(), StateShape.concat(left.types(), StateShape.longs(1))));
        versions =
                newState(
                        "versions",
                        new StateShape(
                                StateShape.concat(right.types(), StateShape.longs(1)),
                                rule.nullsAreEqual().size(),
                                0));
        enrichment = new Enrichment(this, left, rule, isOuter);
    }

    @Override
    protected void consume() {
        keep(waiting, inlet(0).take());
        keep(versions, rule.joinable(inlet(1).take()));
    }

    @Override
    protected boolean release() {
        int[] due = waiting.firstDue(watermark());
        if (due.length > 0) {
            Batch rows = waiting.read(due, 0, leftWidth);
            long[] weights = Changes.longs(waiting.read(due, leftWidth, leftWidth + 1).column(0));
            waiting.remove(due);
            output.emit(
                    enrichment.apply(
                            inlet(0).input().updates() ? Changes.weighted(rows, weights) : rows,
                            this::pairs));
            return true;
        }
        int[] settled = watermark() == Time.END ? new int[0] : versions.anyDue(watermark());
        if (settled.length > 0) {
            dropSuperseded(settled);
        }
        return settled.length > 0;
    }

    private static void keep(StateTable table, Batch changes) {
        int[] slots = table.add(changes.append(List.of(LongVector.of(Changes.weights(changes)))));
        table.setDue(slots, Changes.longs(changes.column(changes.columnCount() - 1)));
    }

    private Grouped pairs(Batch rows) {
        Groups keys = Groups.of(rule.keyTypes(), rows);
        Buckets history = historyOf(rows.take(keys.firstRows()));
        long[] times = Changes.longs(rows.column(leftWidth - 1));
        int[] slots = new int[times.length];
        for (int row = 0; row < times.length; row++) {
            int latest = latestAt(history, keys.ofRow()[row], times[row]);
            slots[row] =
                    latest >= 0 && isLive(history.rows()[latest])
                            ? history.rows()[latest]
                            : StateTable.MISSING;
        }
        int[] found = Changes.where(slots.length, row -> slots[row] != StateTable.MISSING);
        var pairs =
                new Grouped(
                        found,
                        rows.filter(found)
                                .beside(versions.read(Rows.take(slots, found), 0, rightWidth)));
        return found.length == 0 ? pairs : pairs.take(rule.test().select(pairs.rows()));
    }

    /// Of the versions up to the watermark, rows that are on time can only need the last.
    private void dropSuperseded(int[] settled) {
        versions.setDue(settled, Changes.filled(settled.length, StateTable.NEVER));
        Batch keys = versions.read(settled, 0, rule.nullsAreEqual().size());
        Buckets history = historyOf(keys.take(Groups.of(rule.keyTypes(), keys).firstRows()));
        var dropped = new Ints();
        for (int key = 0; key < history.starts().length - 1; key++) {
            int latest = latestAt(history, key, watermark());
            int end = latest >= 0 && !isLive(history.rows()[latest]) ? latest + 1 : latest;
            for (int index = history.starts()[key]; index < end; index++) {
                dropped.add(history.rows()[index]);
            }
        }
        versions.remove(dropped.drain());
    }

    /// Each key's versions, by time and then by arrival.
    private Buckets historyOf(Batch keys) {
        Buckets found = versions.find(keys);
        Grouped times = Grouped.of(found, versions.read(found.rows(), rightWidth - 1, rightWidth));
        List<SortColumn> order =
                Stream.of(times.groupColumn(), times.rows().column(0))
                        .map(column -> SortColumn.ascending(IntegerType.BIGINT, column))
                        .toList();
        return new Buckets(
                found.starts(),
                Rows.take(
                        found.rows(),
                        RadixSorter.sort(order, times.size(), Threads.CALLER).order()));
    }

    /// The place in `history` of a key's last version at or before `time`, or -1.
    private int latestAt(Buckets history, int key, long time) {
        int low = history.starts()[key];
        int high = history.starts()[key + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (versions.longAt(rightWidth - 1, history.rows()[middle]) <= time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low > history.starts()[key] ? low - 1 : -1;
    }

    private boolean isLive(int slot) {
        return versions.longAt(rightWidth, slot) > 0;
    }
}
