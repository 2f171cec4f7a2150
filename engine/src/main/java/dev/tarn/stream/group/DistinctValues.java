package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vectors;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/// Turns the changes of some arguments into those of their distinct values in each group. Filters
/// over the same arguments share a row of state, which has a count for each.
final class DistinctValues {
    private final List<Integer> arguments;
    private final List<OptionalInt> filters;
    private final List<Type> identity;
    private final boolean updates;
    private final StateTable counts;

    DistinctValues(
            Operator owner, Input input, List<Integer> arguments, List<OptionalInt> filters) {
        this.arguments = arguments;
        this.filters = filters;
        updates = input.updates();
        List<Type> types = arguments.stream().map(input.types()::get).toList();
        identity = StateShape.concat(StateShape.longs(1), types);
        counts =
                owner.newState(
                        "distinct values",
                        StateShape.set(
                                StateShape.longs(1), types, StateShape.longs(filters.size())));
    }

    /// The values that have come to be in a group or have left it, under each filter.
    Map<OptionalInt, Grouped> update(Touched groups, Grouped changes) {
        var values = new Grouped(changes.groups(), Changes.columns(changes.rows(), arguments));
        Batch keyed = values.after(groups.ids());
        Groups same = Groups.of(identity, keyed);
        int[] slots = slotsOf(keyed.take(same.firstRows()).loaded());
        Grouped distinct = values.take(same.firstRows());
        boolean[] isThere = new boolean[slots.length];
        Map<OptionalInt, Grouped> found = new HashMap<>();
        for (int index = 0; index < filters.size(); index++) {
            long[] steps =
                    count(
                            identity.size() + index,
                            slots,
                            same.sum(weightsUnder(filters.get(index), changes.rows())),
                            isThere);
            int[] stepped = Changes.where(steps.length, value -> steps[value] != 0);
            Batch rows = updates ? Changes.weighted(distinct.rows(), steps) : distinct.rows();
            found.put(filters.get(index), new Grouped(distinct.groups(), rows).take(stepped));
        }
        counts.remove(Rows.take(slots, Rows.where(isThere, false)));
        return found;
    }

    void forget(Touched groups) {
        counts.remove(counts.find(groups.asKeys()).rows());
    }

    /// Gives 1 for a value that has appeared, and -1 for one that has gone.
    private long[] count(int column, int[] slots, long[] changes, boolean[] isThere) {
        long[] steps = new long[slots.length];
        for (int value = 0; value < slots.length; value++) {
            long before = counts.longAt(column, slots[value]);
            // Without retractions, a count past 1 would only make a checkpoint write the row again.
            long after = Math.clamp(before + changes[value], 0, updates ? Long.MAX_VALUE : 1);
            if (after != before) {
                counts.setLong(column, slots[value], after);
            }
            steps[value] = Math.min(after, 1) - Math.min(before, 1);
            isThere[value] |= after > 0;
        }
        return steps;
    }

    private int[] slotsOf(Batch wanted) {
        int[] slots = counts.findEach(wanted);
        int[] fresh = Changes.where(slots.length, row -> slots[row] == StateTable.MISSING);
        int[] added =
                counts.add(
                        wanted.filter(fresh)
                                .append(
                                        Collections.nCopies(
                                                filters.size(),
                                                ConstantVector.of(Value.of(0L), fresh.length))));
        for (int index = 0; index < fresh.length; index++) {
            slots[fresh[index]] = added[index];
        }
        return slots;
    }

    private static long[] weightsUnder(OptionalInt filter, Batch changes) {
        long[] weights = Changes.weights(changes);
        if (filter.isEmpty()) {
            return weights;
        }
        long[] passing = new long[weights.length];
        for (int row : Vectors.trueRows(changes.column(filter.getAsInt()))) {
            passing[row] = weights[row];
        }
        return passing;
    }
}
