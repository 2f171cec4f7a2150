package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/// Says which leaf of its group's tree a row lies in. New values fill leaf after leaf as they come,
/// so that many new rows touch few leaves, and a value stays in its leaf for as long as any row has
/// it. A small group has only leaf 0, and nothing is kept for it here.
final class LeafPlaces {
    private static final int LEAF_BITS = 6;
    private static final List<Type> KEY = StateShape.longs(2);
    private static final int LEAF = 2;
    private static final int COUNT = 3;

    private final List<Type> types;

    /// Under a group and the hash of a value: its leaf, and how many rows have it.
    private final StateTable places;

    /// Under a group: how many places it has given out.
    private final StateTable sizes;

    /// @param leafOfRow for a retraction of an unknown value, a leaf that lacks it
    /// @param oldLastLeaves of each group, as in `lastLeaves` but before the change
    record Placed(long[] leafOfRow, long[] oldLastLeaves, long[] lastLeaves) {}

    LeafPlaces(Operator owner, List<Type> types) {
        this.types = types;
        places =
                owner.newState(
                        "places",
                        StateShape.set(
                                StateShape.longs(1), StateShape.longs(1), StateShape.longs(2)));
        sizes = owner.newState("sizes", StateShape.map(StateShape.longs(1), StateShape.longs(1)));
    }

    /// Takes up the groups that have become large, given the rows of their leaf 0.
    void adopt(Touched groups, int[] grown, Grouped rows) {
        sizes.add(
                Batch.of(
                        grown.length,
                        List.of(
                                LongVector.of(Rows.take(groups.ids(), grown)),
                                ConstantVector.of(Value.of(1L << LEAF_BITS), grown.length))));
        count(groups, rows, _ -> 0);
    }

    Placed place(Touched groups, Grouped changes) {
        int[] large = groups.largeOnes();
        long[] leafOfRow = new long[changes.size()];
        long[] given = new long[groups.count()];
        if (large.length == 0) {
            return new Placed(leafOfRow, given, given);
        }
        int[] slots = sizes.findEach(groups.asKeys().take(large));
        for (int index = 0; index < large.length; index++) {
            given[large[index]] = sizes.longAt(1, slots[index]);
        }
        long[] oldLastLeaves = lastLeaves(given);
        int[] rows =
                Changes.where(changes.size(), row -> groups.isLarge()[changes.groups()[row]] != 0);
        long[] leaves = count(groups, changes.take(rows), group -> given[group]++ >>> LEAF_BITS);
        for (int index = 0; index < rows.length; index++) {
            leafOfRow[rows[index]] = leaves[index];
        }
        sizes.set(1, slots, LongVector.of(Rows.take(given, large)));
        return new Placed(leafOfRow, oldLastLeaves, lastLeaves(given));
    }

    /// Gives the last leaf of each group.
    long[] forget(Touched groups) {
        int[] large = groups.largeOnes();
        long[] given = new long[groups.count()];
        if (large.length > 0) {
            Batch keys = groups.asKeys().take(large);
            int[] slots = sizes.findEach(keys);
            for (int index = 0; index < large.length; index++) {
                given[large[index]] = sizes.longAt(1, slots[index]);
            }
            sizes.remove(slots);
            places.remove(places.find(keys).rows());
        }
        return lastLeaves(given);
    }

    /// Counts the changes, and gives each one's leaf.
    ///
    /// @param newLeaves gives a group's leaf for a value that it has not had
    private long[] count(Touched groups, Grouped changes, IntToLongFunction newLeaves) {
        long[] hashes = Hashing.ofRows(types, changes.rows().columns(), changes.size());
        Batch keys =
                Batch.of(
                        hashes.length,
                        List.of(
                                LongVector.of(Rows.take(groups.ids(), changes.groups())),
                                LongVector.of(hashes)));
        Groups values = Groups.of(KEY, keys);
        Batch distinct = keys.take(values.firstRows()).loaded();
        long[] weights = values.sum(Changes.weights(changes.rows()));
        int[] slots = places.findEach(distinct);
        long[] leaves = new long[slots.length];
        var emptied = new Ints();
        for (int value = 0; value < slots.length; value++) {
            int slot = slots[value];
            if (slot == StateTable.MISSING) {
                leaves[value] =
                        weights[value] > 0
                                ? newLeaves.applyAsLong(changes.groups()[values.firstRows()[value]])
                                : 0;
                continue;
            }
            leaves[value] = places.longAt(LEAF, slot);
            places.setLong(COUNT, slot, places.longAt(COUNT, slot) + weights[value]);
            if (places.longAt(COUNT, slot) <= 0) {
                emptied.add(slot);
            }
        }
        places.remove(emptied.drain());
        places.add(
                distinct.append(List.of(LongVector.of(leaves), LongVector.of(weights)))
                        .filter(
                                Changes.where(
                                        slots.length,
                                        value ->
                                                slots[value] == StateTable.MISSING
                                                        && weights[value] > 0)));
        return Rows.take(leaves, values.ofRow());
    }

    private static long[] lastLeaves(long[] given) {
        return Arrays.stream(given).map(count -> Math.max(0, count - 1) >>> LEAF_BITS).toArray();
    }
}
