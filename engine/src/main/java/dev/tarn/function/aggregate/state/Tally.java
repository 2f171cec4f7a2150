package dev.tarn.function.aggregate.state;

import dev.tarn.function.Accumulator;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/// A count of rows for each group.
public abstract class Tally implements Accumulator {
    long[] counts = new long[0];

    @Override
    public void reserve(int groupCount) {
        if (groupCount > counts.length) {
            counts = Arrays.copyOf(counts, Capacity.grow(counts.length, groupCount));
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        long[] partial = GroupStates.longs(states);
        for (int row = 0; row < groups.length; row++) {
            counts[groups[row]] += partial[row];
        }
    }

    @Override
    public boolean canSubtract() {
        return true;
    }

    @Override
    public void subtract(int[] groups, Vector states) {
        long[] partial = GroupStates.longs(states);
        for (int row = 0; row < groups.length; row++) {
            counts[groups[row]] -= partial[row];
        }
    }

    @Override
    public FlatVector states(int from, int to) {
        return LongVector.of(Arrays.copyOfRange(counts, from, to));
    }

    @Override
    public FlatVector results(int from, int to) {
        return states(from, to);
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * counts.length;
    }

    /// Counts the rows in which no argument is NULL.
    public static final class OfPresent extends Tally {
        @Override
        public void add(int[] groups, List<Vector> arguments) {
            Nulls nulls = Vectors.nullInAny(arguments);
            if (nulls.any()) {
                for (int row = 0; row < groups.length; row++) {
                    counts[groups[row]] += nulls.isNull(row) ? 0 : 1;
                }
            } else if (FewGroups.suit(counts.length, groups.length)) {
                FewGroups.count(groups, counts);
            } else {
                for (int group : groups) {
                    counts[group]++;
                }
            }
        }

        @Override
        public void addAll(int group, List<Vector> arguments, int rowCount) {
            counts[group] += rowCount - Vectors.nullInAny(arguments).toBitSet().cardinality();
        }
    }

    /// Counts the rows whose boolean is true.
    public static final class OfTrue extends Tally {
        @Override
        public void add(int[] groups, List<Vector> arguments) {
            for (int row : Vectors.trueRows(arguments.getFirst())) {
                counts[groups[row]]++;
            }
        }

        @Override
        public void addAll(int group, List<Vector> arguments, int rowCount) {
            counts[group] += Vectors.trueRows(arguments.getFirst()).length;
        }
    }
}
