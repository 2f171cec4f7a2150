package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.Multiset;
import dev.tarn.stream.state.StateShape;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;

/// Keeps, for each group, rows that are computed from its own: its best few, or all with their
/// window functions. It gives only those that have changed. Rows have the keys first.
public final class Regrouping extends Operator {
    private final Directory directory;
    private final Recomputation rows;
    private final Outcome outcome;
    private final Multiset given;
    private final Lifetime lifetime;

    /// What is computed.
    public interface Outcome extends Reduction {
        List<Type> resultTypes();

        Grouped results(Grouped partials);

        /// Whether the partial result of many rows is small, so that a tree of them saves work.
        boolean shrinks();
    }

    public Regrouping(
            Workshop workshop, Input input, int keyCount, Outcome outcome, Lifetime lifetime) {
        super(workshop, input);
        this.outcome = outcome;
        this.lifetime = lifetime;
        directory =
                new Directory(this, "partitions", input.types().subList(0, keyCount), List.of());
        rows =
                outcome.shrinks()
                        ? new ReductionTree(this, input.types(), outcome)
                        : new WholeGroups(this, input.types(), outcome);
        given =
                new Multiset(
                        newState(
                                "results",
                                Multiset.shape(
                                        StateShape.concat(
                                                StateShape.longs(1), outcome.resultTypes()),
                                        1,
                                        0)));
    }

    @Override
    protected void consume() {
        Batch changes = inlet(0).takeInTime(lifetime);
        Directory.Visit visit = directory.enter(changes);
        Touched groups = visit.groups();
        Batch after = outcome.results(rows.update(groups, visit.changes())).after(groups.ids());
        Batch before = given.read(given.table().find(groups.asKeys()).rows(), 0);
        Batch retracted =
                Changes.weighted(
                        before,
                        Arrays.stream(Changes.weights(before)).map(weight -> -weight).toArray());
        List<Type> types = given.table().shape().types().subList(0, given.countColumn());
        Batch difference = given.update(Changes.concat(types, List.of(retracted, after))).rows();
        if (!lifetime.closes()) {
            output.emit(Changes.columns(difference, 1, types.size()));
        }
        schedule(directory.table, visit.slots(), lifetime, changes.take(visit.firstRows()));
        directory.table.remove(Rows.take(visit.slots(), visit.emptied()));
    }

    @Override
    protected boolean release() {
        int[] slots = expired(directory.table, lifetime);
        if (slots.length == 0) {
            return false;
        }
        Touched groups = directory.at(slots);
        int[] results = given.table().find(groups.asKeys()).rows();
        if (lifetime.closes()) {
            Batch last = given.read(results, 1);
            output.emit(Changes.unweighted(last.take(Changes.copies(last))));
        }
        given.table().remove(results);
        rows.forget(groups);
        directory.table.remove(slots);
        return true;
    }
}
