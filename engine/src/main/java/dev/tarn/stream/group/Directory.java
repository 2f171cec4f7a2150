package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;

/// The groups that have rows. After its key, each has its number of rows, whether it has ever been
/// large, and whatever its operator adds.
final class Directory {
    final StateTable table;

    private final List<Type> keyTypes;
    private final List<Type> moreTypes;

    /// The groups of one piece of changes.
    ///
    /// @param changes without retractions from groups that have nothing, as after state has expired
    /// @param firstRows for each group, a row of all the changes
    /// @param known the groups that were there before
    record Visit(
            Grouped changes,
            int[] firstRows,
            int[] slots,
            int[] known,
            long[] counts,
            Touched groups) {
        int[] emptied() {
            return Changes.where(counts.length, group -> counts[group] == 0);
        }
    }

    Directory(Operator owner, String purpose, List<Type> keyTypes, List<Type> moreTypes) {
        this.keyTypes = keyTypes;
        this.moreTypes = moreTypes;
        table =
                owner.newState(
                        purpose,
                        StateShape.map(
                                keyTypes, StateShape.concat(StateShape.longs(2), moreTypes)));
    }

    /// The position of the first column that the operator adds.
    int firstOwnColumn() {
        return keyTypes.size() + 2;
    }

    /// Adds the groups that are new, and counts the rows.
    Visit enter(Batch changes) {
        Groups groups = Groups.of(keyTypes, changes);
        Batch keys = Changes.columns(changes, 0, keyTypes.size()).take(groups.firstRows());
        int[] slots = table.findEach(keys);
        int[] known = Changes.where(slots.length, group -> slots[group] != StateTable.MISSING);
        int[] fresh = Rows.complement(known, slots.length);
        var zeros = ConstantVector.of(Value.of(0L), fresh.length);
        int[] added =
                table.add(
                        keys.filter(fresh)
                                .append(List.of(zeros, zeros))
                                .beside(Changes.nulls(moreTypes, fresh.length)));
        for (int index = 0; index < fresh.length; index++) {
            slots[fresh[index]] = added[index];
        }

        long[] counts = longsAt(keyTypes.size(), slots);
        long[] weights = Changes.weights(changes);
        boolean[] takesEffect = new boolean[weights.length];
        for (int row = 0; row < weights.length; row++) {
            int group = groups.ofRow()[row];
            takesEffect[row] = weights[row] != 0 && counts[group] + weights[row] >= 0;
            counts[group] += takesEffect[row] ? weights[row] : 0;
        }
        long[] wasLarge = longsAt(keyTypes.size() + 1, slots);
        long[] isLarge = new long[slots.length];
        Arrays.setAll(
                isLarge,
                group ->
                        counts[group] > ReductionTree.MOST_ROWS_OF_SMALL_GROUP
                                ? 1
                                : wasLarge[group]);
        table.set(keyTypes.size(), slots, LongVector.of(counts));
        table.set(keyTypes.size() + 1, slots, LongVector.of(isLarge));
        int[] effective = Rows.where(takesEffect, true);
        var all = new Grouped(groups.ofRow(), changes);
        return new Visit(
                effective.length == weights.length ? all : all.take(effective),
                groups.firstRows(),
                slots,
                known,
                counts,
                new Touched(table.ids(slots), wasLarge, isLarge));
    }

    Touched at(int[] slots) {
        long[] isLarge = longsAt(keyTypes.size() + 1, slots);
        return new Touched(table.ids(slots), isLarge, isLarge);
    }

    Batch keys(int[] slots) {
        return table.read(slots, 0, keyTypes.size());
    }

    private long[] longsAt(int column, int[] slots) {
        return Changes.longs(table.read(slots, column, column + 1).column(0));
    }
}
