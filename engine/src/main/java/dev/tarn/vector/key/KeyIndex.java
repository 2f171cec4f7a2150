package dev.tarn.vector.key;

import dev.tarn.type.Type;
import dev.tarn.vector.Scratch;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// Numbers distinct keys from 0, in the order in which they first appear. NULL is a value like any
/// other. Many threads may [#find] at once, as long as none adds.
public sealed interface KeyIndex permits LongIndex, BytesIndex, CompositeIndex {
    int MISSING = -1;

    /// An empty index for keys of one or more columns.
    static KeyIndex of(List<Type> types) {
        if (types.size() > 1) {
            return new CompositeIndex(types);
        }
        Type type = types.getFirst();
        return switch (type.layout()) {
            case LONG, DOUBLE -> new LongIndex(type);
            case BYTES, LIST, STRUCT -> new BytesIndex(type);
            case WIDE -> new CompositeIndex(types);
        };
    }

    /// The number of each row's key, which is added if it is new.
    int[] add(List<Vector> keys);

    /// The number of each row's key, or [#MISSING].
    int[] find(List<Vector> keys);

    int size();

    /// One column of the keys in the order of their numbers, as [Ordering#normalize] gives it. It
    /// must not be a wide one.
    Vector keys(int column);

    long retainedBytes();

    /// The rows that brought the keys numbered from `sizeBefore` on, given what [#add] returned.
    static int[] firstRows(int[] ids, int sizeBefore, int sizeAfter) {
        int[] rows = new int[sizeAfter - sizeBefore];
        int found = 0;
        for (int row = 0; found < rows.length; row++) {
            // No id is above the next new one, so the sign tells them apart without a branch.
            rows[found] = row;
            found += ~(ids[row] - sizeBefore - found) >>> 31;
        }
        return rows;
    }

    /// The rows for which [#find] gave a number.
    static int[] rowsFound(int[] ids) {
        int[] rows = Scratch.ints(ids.length);
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            rows[count] = row;
            count += ~ids[row] >>> 31;
        }
        return Arrays.copyOf(rows, count);
    }

    /// The rows for which it gave [#MISSING].
    static int[] rowsMissed(int[] ids) {
        int[] rows = Scratch.ints(ids.length);
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            rows[count] = row;
            count += ids[row] >>> 31;
        }
        return Arrays.copyOf(rows, count);
    }
}
