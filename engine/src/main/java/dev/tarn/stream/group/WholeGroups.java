package dev.tarn.stream.group;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.KeyIndex;
import java.util.List;

/// Keeps each group's rows in the order in which they came, and reads them all after a change. It
/// is for results that depend on that order, or that are as large as the group anyway.
final class WholeGroups implements Recomputation {
    private final List<Type> types;
    private final Reduction reduction;
    private final StateTable rows;

    WholeGroups(Operator owner, List<Type> types, Reduction reduction) {
        this.types = types;
        this.reduction = reduction;
        rows = owner.newState("rows", StateShape.bag(StateShape.longs(1), types));
    }

    @Override
    public Grouped update(Touched groups, Grouped changes) {
        Batch keyed = changes.after(groups.ids());
        Batch added = keyed.filter(Changes.rowsOfSign(keyed, 1));
        rows.add(added.take(Changes.copies(added)));
        retract(groups, keyed.filter(Changes.rowsOfSign(keyed, -1)));
        Buckets found = rows.find(groups.asKeys());
        Batch all =
                rows.read(found.rows(), 1, 1 + types.size())
                        .append(List.of(LongVector.of(rows.ids(found.rows()))));
        return reduction.ofRows(Grouped.of(found, all), groups.count());
    }

    @Override
    public void forget(Touched groups) {
        rows.remove(rows.find(groups.asKeys()).rows());
    }

    /// Of equal rows, the oldest go.
    private void retract(Touched groups, Batch retracted) {
        if (retracted.rowCount() == 0) {
            return;
        }
        KeyIndex index = KeyIndex.of(rows.shape().types());
        int[] numbers = index.add(retracted.columns());
        long[] owed = new long[index.size()];
        long[] weights = Changes.weights(retracted);
        for (int row = 0; row < numbers.length; row++) {
            owed[numbers[row]] -= weights[row];
        }
        int[] slots = rows.find(groups.asKeys()).rows();
        int[] matches = index.find(rows.read(slots).columns());
        rows.remove(
                Rows.take(
                        slots,
                        Changes.where(
                                slots.length,
                                row ->
                                        matches[row] != KeyIndex.MISSING
                                                && owed[matches[row]]-- > 0)));
    }
}
