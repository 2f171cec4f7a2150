package dev.tarn.stream.state;

import dev.tarn.stream.change.Changes;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/// Rows with how often each is there, in a table whose identity is the whole row. The count is the
/// column after those of the row, and any others start at 0.
public record Multiset(StateTable table) {
    /// What a change has done. Retractions of rows that were not there are left out.
    ///
    /// @param rows with the weights that took effect
    /// @param before each one's count before
    public record Applied(Batch rows, int[] slots, long[] before) {}

    /// For a table with `spareCount` more columns of integers.
    public static StateShape shape(List<Type> types, int keyCount, int spareCount) {
        return StateShape.set(
                types.subList(0, keyCount),
                types.subList(keyCount, types.size()),
                StateShape.longs(1 + spareCount));
    }

    public int countColumn() {
        return table.shape().identityCount();
    }

    /// Applies any changes, and removes the rows that are left with no count.
    public Applied update(Batch changes) {
        Applied applied =
                apply(Changes.net(table.shape().types().subList(0, countColumn()), changes));
        table.remove(
                Arrays.stream(applied.slots())
                        .filter(slot -> table.longAt(countColumn(), slot) == 0)
                        .toArray());
        return applied;
    }

    /// Applies changes to distinct rows. One whose count falls to 0 stays for the caller to remove.
    public Applied apply(Batch changes) {
        long[] weights = Changes.weights(changes).clone();
        int[] slots = table.findEach(changes);
        int[] fresh =
                Changes.where(
                        slots.length, row -> slots[row] == StateTable.MISSING && weights[row] > 0);
        var zeros = ConstantVector.of(Value.of(0L), fresh.length);
        int[] added =
                table.add(
                        Changes.columns(changes.filter(fresh), 0, countColumn())
                                .append(
                                        Collections.nCopies(
                                                table.shape().types().size() - countColumn(),
                                                zeros)));
        for (int index = 0; index < fresh.length; index++) {
            slots[fresh[index]] = added[index];
        }
        long[] before = new long[slots.length];
        int[] known = Changes.where(slots.length, row -> slots[row] != StateTable.MISSING);
        for (int row : known) {
            before[row] = table.longAt(countColumn(), slots[row]);
            weights[row] = Math.max(weights[row], -before[row]);
            table.setLong(countColumn(), slots[row], before[row] + weights[row]);
        }
        return new Applied(
                Changes.weighted(changes, weights).filter(known),
                Rows.take(slots, known),
                Rows.take(before, known));
    }

    /// The columns from `from` on, with the counts as weights.
    public Batch read(int[] slots, int from) {
        Batch counts = table.read(slots, countColumn(), countColumn() + 1);
        return Changes.weighted(
                table.read(slots, from, countColumn()), Changes.longs(counts.column(0)));
    }
}
