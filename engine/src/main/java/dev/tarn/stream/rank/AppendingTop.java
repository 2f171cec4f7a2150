package dev.tarn.stream.rank;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/// Top-N of rows that are never retracted, so that only the best need be kept. Rows have the keys
/// first, and get their rank as a last column.
public final class AppendingTop extends Operator {
    private final List<Type> types;
    private final List<Type> keyTypes;
    private final TopRule rule;
    private final Lifetime lifetime;

    /// Each row with its rank.
    private final StateTable best;

    public AppendingTop(
            Workshop workshop, Input input, int keyCount, TopRule rule, Lifetime lifetime) {
        super(workshop, input);
        this.rule = rule;
        this.lifetime = lifetime;
        types = input.types();
        keyTypes = types.subList(0, keyCount);
        best =
                newState(
                        "best rows",
                        new StateShape(StateShape.concat(types, StateShape.longs(1)), keyCount, 0));
    }

    @Override
    protected void consume() {
        Batch rows = inlet(0).takeInTime(lifetime);
        Groups groups = Groups.of(keyTypes, rows);
        Buckets found = best.find(rows.take(groups.firstRows()));
        int[] slots = found.rows();
        TopRule.Ranked ranked =
                rank(Grouped.bucketOfEach(found), slots, new Grouped(groups.ofRow(), rows));

        // The old rows come first among those that were ranked. 0 is no rank.
        long[] ranks = new long[slots.length + rows.rowCount()];
        for (int index = 0; index < ranked.rows().length; index++) {
            ranks[ranked.rows()[index]] = ranked.ranks()[index];
        }
        int[] dropped = Rows.take(slots, Changes.where(slots.length, old -> ranks[old] == 0));
        int[] moved =
                Changes.where(
                        slots.length,
                        old ->
                                rule.showsRank()
                                        && ranks[old] != 0
                                        && ranks[old] != best.longAt(types.size(), slots[old]));
        int[] movedSlots = Rows.take(slots, moved);
        int[] entering = Changes.where(rows.rowCount(), row -> ranks[slots.length + row] != 0);
        Batch entered =
                rows.filter(entering)
                        .append(
                                List.of(
                                        rule.shown(
                                                Arrays.stream(entering)
                                                        .mapToLong(row -> ranks[slots.length + row])
                                                        .toArray())))
                        .loaded();

        show(() -> Changes.retracting(best.read(dropped)));
        show(() -> Changes.retracting(best.read(movedSlots)));
        best.remove(dropped);
        best.set(types.size(), movedSlots, LongVector.of(Rows.take(ranks, moved)));
        schedule(best, best.add(entered), lifetime, entered);
        show(() -> best.read(movedSlots));
        show(() -> entered);
    }

    @Override
    protected boolean release() {
        int[] slots = expired(best, lifetime);
        if (slots.length > 0) {
            if (lifetime.closes()) {
                output.emit(best.read(slots));
            }
            best.remove(slots);
        }
        return slots.length > 0;
    }

    /// Reads of the old rows only what they are ordered by.
    private TopRule.Ranked rank(int[] oldGroups, int[] slots, Grouped arrived) {
        List<Integer> positions = rule.order().stream().map(TopRule.Key::column).toList();
        Batch old =
                Batch.of(
                        slots.length,
                        positions.stream()
                                .map(column -> best.read(slots, column, column + 1).column(0))
                                .toList());
        Grouped all =
                Grouped.concat(
                        rule.order().stream().map(TopRule.Key::type).toList(),
                        List.of(
                                new Grouped(oldGroups, old),
                                new Grouped(
                                        arrived.groups(),
                                        Changes.columns(arrived.rows(), positions))));
        return rule.apply(all.groups(), all.rows().columns());
    }

    private void show(Supplier<Batch> changes) {
        if (!lifetime.closes()) {
            output.emit(changes.get());
        }
    }
}
