package dev.tarn.stream.time;

import dev.tarn.execute.sort.RowSorter;
import dev.tarn.expression.Column;
import dev.tarn.plan.SortKey;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Holds rows until the watermark has passed them, and gives them in order. Those with one time
/// come in one batch. Rows have the keys of their partition first, and then their time.
///
/// A row that is less than a *grace* behind the watermark is a straggler. It is taken if its
/// partition has given no row as late as it, and then waits for the watermark's next move.
public final class TimeSort extends Operator {
    /// A grace with no limit.
    public static final long ANY_DELAY = Long.MAX_VALUE;

    private final List<Column> layout;
    private final List<SortKey> order;
    private final Time clock;
    private final int timeColumn;
    private final List<Type> keyTypes;
    private final long grace;
    private final Lifetime partitionLifetime;
    private final StateTable waiting;

    /// For each partition, the time of the last row that it has given.
    private final StateTable given;

    /// @param order starts with the time
    /// @param idleLifetime how long a partition is remembered if the grace has no limit
    public TimeSort(
            Workshop workshop,
            Input input,
            List<Column> layout,
            Lifetime.Until lifetime,
            List<SortKey> order,
            long graceMicros,
            Lifetime idleLifetime) {
        super(workshop, input);
        this.layout = layout;
        this.order = order;
        clock = lifetime.time();
        timeColumn = lifetime.column();
        keyTypes = input.types().subList(0, timeColumn);
        grace = clock == Time.EVENT ? graceMicros : 0;
        partitionLifetime = grace == ANY_DELAY ? idleLifetime : new Lifetime.Until(0, Time.EVENT);
        waiting = newState("waiting rows", StateShape.bag(List.of(), input.types()));
        given = newState("times given", StateShape.map(keyTypes, StateShape.longs(1)));
    }

    /// Only for a straggler does it matter which rows have been given, so the input is cut just
    /// before the first to meet each watermark.
    @Override
    protected void consume() {
        for (Batch batch : inlet(0).takeBatches()) {
            Batch rows = Changes.columns(batch, 0, inlet(0).input().width());
            long[] times = Changes.longs(rows.column(timeColumn));
            long[] watermarks =
                    clock == Time.EVENT
                            ? inlet(0).watermarksOf(batch)
                            : Changes.filled(times.length, Time.START);
            int from = 0;
            long reached = Time.START;
            for (int row = 0; row < times.length; row++) {
                if (isStraggler(times[row], watermarks[row]) && watermarks[row] > reached) {
                    hold(rows.slice(from, row), Arrays.copyOfRange(watermarks, from, row));
                    from = row;
                    reached = watermarks[row];
                    giveAll(reached);
                }
            }
            hold(
                    rows.slice(from, times.length),
                    Arrays.copyOfRange(watermarks, from, times.length));
        }
    }

    @Override
    protected boolean release() {
        return give(now(clock)) || expire(given, partitionLifetime);
    }

    private boolean isStraggler(long time, long watermark) {
        return time <= watermark && (grace == ANY_DELAY || watermark - time < grace);
    }

    private void hold(Batch rows, long[] watermarks) {
        long[] times = Changes.longs(rows.column(timeColumn));
        long[] dues = new long[times.length];
        Arrays.setAll(dues, row -> Math.max(times[row], watermarks[row] + 1));
        long[] floors = watermarks.clone();
        int[] stragglers =
                Changes.where(times.length, row -> isStraggler(times[row], watermarks[row]));
        int[] slots =
                stragglers.length == 0 ? stragglers : given.findEach(keysOf(rows, stragglers));
        for (int index = 0; index < slots.length; index++) {
            floors[stragglers[index]] =
                    slots[index] == StateTable.MISSING
                            ? Time.START
                            : given.longAt(timeColumn, slots[index]);
        }
        int[] inTime = Changes.where(times.length, row -> times[row] > floors[row]);
        workshop.countLate(times.length - inTime.length);
        waiting.setDue(waiting.add(rows.filter(inTime)), Rows.take(dues, inTime));
    }

    private void giveAll(long time) {
        boolean hasMore = true;
        while (hasMore) {
            hasMore = give(time);
        }
    }

    private boolean give(long time) {
        int[] slots = waiting.firstDue(time);
        if (slots.length == 0) {
            return false;
        }
        Batch rows = waiting.read(slots);
        waiting.remove(slots);
        if (order.size() > 1 || !ascends(Changes.longs(rows.column(timeColumn)))) {
            rows = rows.take(RowSorter.sort(rows, layout, order, workshop.execution()).order());
        }
        if (grace > 0) {
            noteGiven(rows);
        }
        output.emit(rows);
        return true;
    }

    private void noteGiven(Batch rows) {
        Groups groups = Groups.of(keyTypes, rows);
        int[] lastRows = new int[groups.count()];
        for (int row = 0; row < rows.rowCount(); row++) {
            lastRows[groups.ofRow()[row]] = row;
        }
        Batch latest = Changes.columns(rows, 0, timeColumn + 1).take(lastRows).loaded();
        given.remove(
                Arrays.stream(given.findEach(keysOf(rows, lastRows)))
                        .filter(slot -> slot != StateTable.MISSING)
                        .toArray());
        int[] slots = given.add(latest);
        if (grace == ANY_DELAY) {
            schedule(given, slots, partitionLifetime, latest);
        } else {
            long[] times = Changes.longs(latest.column(timeColumn));
            given.setDue(slots, Arrays.stream(times).map(time -> time + grace).toArray());
        }
    }

    private Batch keysOf(Batch rows, int[] chosen) {
        return Changes.columns(rows, 0, timeColumn).take(chosen).loaded();
    }

    private static boolean ascends(long[] times) {
        return IntStream.range(1, times.length).allMatch(row -> times[row - 1] <= times[row]);
    }
}
