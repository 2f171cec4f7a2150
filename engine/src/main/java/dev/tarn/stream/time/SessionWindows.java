package dev.tarn.stream.time;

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
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/// Holds each key's rows until a gap has closed their session, and gives them with its start and
/// its end. Rows have the keys first, and then their time. As in Flink, a row that is taken back
/// leaves its session as long as it had made it.
public final class SessionWindows extends Operator {
    private static final long MILLISECOND = 1000;

    private final List<Type> keyTypes;
    private final int timeColumn;
    private final long gap;
    private final Time clock;

    /// Each with its weight in a last column, if the input updates.
    private final StateTable rows;

    /// The key, the start and the end.
    private final StateTable sessions;

    private long closedThrough = Time.START;

    public SessionWindows(
            Workshop workshop, Input input, int keyCount, long gapMicros, Time clock) {
        super(workshop, input);
        this.clock = clock;
        gap = gapMicros;
        timeColumn = keyCount;
        keyTypes = input.types().subList(0, keyCount);
        rows =
                newState(
                        "rows of sessions",
                        new StateShape(
                                StateShape.concat(
                                        input.types(), StateShape.longs(input.updates() ? 1 : 0)),
                                keyCount,
                                0));
        sessions = newState("sessions", StateShape.bag(keyTypes, StateShape.longs(2)));
    }

    /// Only for a row behind the watermark does it matter which sessions have closed, so the input
    /// is cut just before those.
    @Override
    protected void consume() {
        List<Batch> pending = new ArrayList<>();
        for (Batch batch : inlet(0).takeBatches()) {
            long[] times = Changes.longs(batch.column(timeColumn));
            long[] watermarks = inlet(0).watermarksOf(batch);
            Batch own = Changes.columns(batch, 0, inlet(0).input().width());
            int from = 0;
            for (int row = 0; row < times.length && clock == Time.EVENT; row++) {
                if (times[row] <= watermarks[row] && watermarks[row] > closedThrough) {
                    pending.add(own.slice(from, row));
                    from = row;
                    add(pending);
                    boolean hasMore = true;
                    while (hasMore) {
                        hasMore = close(watermarks[row]);
                    }
                }
                // Only a session that is open by now can save this one.
                if (times[row] + gap - MILLISECOND <= watermarks[row]) {
                    pending.add(own.slice(from, row + 1));
                    from = row + 1;
                    add(pending);
                }
            }
            pending.add(own.slice(from, times.length));
        }
        add(pending);
    }

    @Override
    protected boolean release() {
        return close(now(clock));
    }

    private void add(List<Batch> pending) {
        Batch arrived = Changes.concat(inlet(0).input().types(), pending);
        pending.clear();
        Groups groups = Groups.of(keyTypes, arrived);
        Batch keys = Changes.columns(arrived, 0, keyTypes.size()).take(groups.firstRows()).loaded();
        Buckets open = sessions.find(keys);
        long[] times = Changes.longs(arrived.column(timeColumn));
        Batch ownSpans =
                Batch.of(
                        times.length,
                        List.of(
                                LongVector.of(times),
                                LongVector.of(
                                        Arrays.stream(times).map(time -> time + gap).toArray())));
        Spans merged =
                Spans.merge(
                        Grouped.concat(
                                StateShape.longs(2),
                                List.of(
                                        new Grouped(groups.ofRow(), ownSpans),
                                        Grouped.of(
                                                open,
                                                sessions.read(
                                                        open.rows(),
                                                        timeColumn,
                                                        timeColumn + 2)))));
        sessions.remove(open.rows());

        long[] dues = Arrays.stream(merged.ends()).map(end -> end - MILLISECOND).toArray();
        IntPredicate isOpen = session -> clock != Time.EVENT || dues[session] > closedThrough;
        int[] kept = Changes.where(dues.length, isOpen);
        Batch all =
                keys.take(merged.groups())
                        .append(
                                List.of(
                                        LongVector.of(merged.starts()),
                                        LongVector.of(merged.ends())));
        sessions.setDue(sessions.add(all.filter(kept)), Rows.take(dues, kept));
        int[] inTime = Changes.where(times.length, row -> isOpen.test(merged.ofEachPart()[row]));
        workshop.countLate(times.length - inTime.length);
        Batch held =
                Changes.unweighted(arrived)
                        .append(List.of(LongVector.of(Changes.weights(arrived))));
        rows.add(held.filter(inTime));
    }

    private boolean close(long time) {
        closedThrough = Math.max(closedThrough, time);
        int[] due = sessions.anyDue(time);
        if (due.length == 0) {
            return false;
        }
        Batch closing = sessions.read(due);
        sessions.remove(due);
        Groups groups = Groups.of(keyTypes, closing);
        Buckets sessionsOfKey = groups.members();
        long[] starts = Rows.take(Changes.longs(closing.column(timeColumn)), sessionsOfKey.rows());
        long[] ends =
                Rows.take(Changes.longs(closing.column(timeColumn + 1)), sessionsOfKey.rows());
        Buckets held = rows.find(closing.take(groups.firstRows()));
        int[] keys = Grouped.bucketOfEach(held);
        var slots = new Ints();
        var owners = new Ints();
        for (int index = 0; index < keys.length; index++) {
            long moment = rows.longAt(timeColumn, held.rows()[index]);
            int first = sessionsOfKey.starts()[keys[index]];
            int found =
                    Arrays.binarySearch(
                            starts, first, sessionsOfKey.starts()[keys[index] + 1], moment);
            int session = found >= 0 ? found : -found - 2;
            if (session >= first && moment < ends[session]) {
                slots.add(held.rows()[index]);
                owners.add(session);
            }
        }
        int[] given = slots.drain();
        int[] ofRow = owners.drain();
        int width = inlet(0).input().width();
        Batch closed =
                rows.read(given, 0, width)
                        .append(
                                List.of(
                                        LongVector.of(Rows.take(starts, ofRow)),
                                        LongVector.of(Rows.take(ends, ofRow))));
        if (inlet(0).input().updates()) {
            closed =
                    remaining(
                            closed.withWeights(
                                    LongVector.of(
                                            Changes.longs(
                                                    rows.read(given, width, width + 1)
                                                            .column(0)))));
        }
        rows.remove(given);
        output.emit(closed);
        return true;
    }

    /// The rows that have not been taken back.
    private Batch remaining(Batch changes) {
        Batch net =
                Changes.net(
                        StateShape.concat(inlet(0).input().types(), StateShape.longs(2)), changes);
        Batch added = net.filter(Changes.rowsOfSign(net, 1));
        return Changes.unweighted(added.take(Changes.copies(added)));
    }
}
