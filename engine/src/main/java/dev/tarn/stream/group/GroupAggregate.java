package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;

/// GROUP BY. A group's row is corrected whenever it changes or, if the group is a window of time,
/// given once when that closes. Rows have the keys first.
public final class GroupAggregate extends Operator {
    private final Directory directory;
    private final Measures measures;
    private final List<Type> resultTypes;
    private final Lifetime lifetime;
    private final boolean keepsEmptyGroup;
    private final boolean updates;

    /// @param keepsEmptyGroup for no keys: whether there is a row even if there is no input
    public GroupAggregate(
            Workshop workshop,
            Input input,
            int keyCount,
            List<Measure> calls,
            Lifetime lifetime,
            boolean keepsEmptyGroup) {
        super(workshop, input);
        this.lifetime = lifetime;
        this.keepsEmptyGroup = keepsEmptyGroup;
        directory =
                new Directory(
                        this,
                        "groups",
                        input.types().subList(0, keyCount),
                        calls.stream().map(call -> call.function().state()).toList());
        measures = new Measures(this, input, calls);
        resultTypes = calls.stream().map(call -> call.function().result()).toList();
        updates = !lifetime.closes() && (input.updates() || !calls.isEmpty());
    }

    public boolean updates() {
        return updates;
    }

    @Override
    protected void consume() {
        apply(inlet(0).takeInTime(lifetime));
    }

    @Override
    protected boolean release() {
        if (keepsEmptyGroup && directory.table.isEmpty()) {
            apply(Changes.weighted(Changes.nulls(inlet(0).input().types(), 1), new long[1]));
        }
        int[] slots = expired(directory.table, lifetime);
        if (lifetime.closes() && slots.length > 0) {
            output.emit(directory.keys(slots).beside(results(slots)));
        }
        drop(slots);
        return slots.length > 0;
    }

    private void apply(Batch changes) {
        Directory.Visit visit = directory.enter(changes);
        int[] slots = visit.slots();
        Batch oldStates = states(Rows.take(slots, visit.known()));
        List<FlatVector> states =
                measures.update(
                        visit.groups(), visit.changes(), new Grouped(visit.known(), oldStates));
        for (int index = 0; index < states.size(); index++) {
            directory.table.set(directory.firstOwnColumn() + index, slots, states.get(index));
        }
        schedule(directory.table, slots, lifetime, changes.take(visit.firstRows()));
        int[] emptied = keepsEmptyGroup ? new int[0] : visit.emptied();
        if (!lifetime.closes()) {
            correct(visit, oldStates, Rows.complement(emptied, slots.length));
        }
        drop(Rows.take(slots, emptied));
    }

    /// Retracts the rows that no longer hold, and gives the new ones.
    private void correct(Directory.Visit visit, Batch oldStates, int[] filled) {
        int[] known = visit.known();
        Batch before = Batch.of(known.length, measures.results(oldStates));
        Batch after = results(Rows.take(visit.slots(), filled));
        int[] both =
                Changes.where(known.length, row -> Arrays.binarySearch(filled, known[row]) >= 0);
        int[] places =
                Arrays.stream(both).map(row -> Arrays.binarySearch(filled, known[row])).toArray();
        int[] same =
                Rows.where(Changes.same(resultTypes, before.take(both), after.take(places)), true);
        int[] gone = Rows.complement(Rows.take(both, same), known.length);
        int[] come = Rows.complement(Rows.take(places, same), filled.length);
        output.emit(
                Changes.retracting(
                        directory
                                .keys(Rows.take(visit.slots(), Rows.take(known, gone)))
                                .beside(before.filter(gone))));
        output.emit(
                directory
                        .keys(Rows.take(visit.slots(), Rows.take(filled, come)))
                        .beside(after.filter(come)));
    }

    /// Always from the stored states, so that a retraction is sure to repeat what was given.
    private Batch results(int[] slots) {
        return Batch.of(slots.length, measures.results(states(slots)));
    }

    private Batch states(int[] slots) {
        return directory.table.read(
                slots, directory.firstOwnColumn(), directory.firstOwnColumn() + resultTypes.size());
    }

    private void drop(int[] slots) {
        if (slots.length > 0) {
            measures.forget(directory.at(slots));
            directory.table.remove(slots);
        }
    }
}
