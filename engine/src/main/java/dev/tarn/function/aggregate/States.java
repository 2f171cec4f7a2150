package dev.tarn.function.aggregate;

import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.AggregateFunction.Algebra;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;

/// Cuts any aggregate into two halves, which are aggregates themselves.
public final class States {
    private States() {}

    /// Takes the arguments of `function`, and gives its partial state as the result.
    public static AggregateFunction of(AggregateFunction function) {
        return new AggregateFunction(
                function.parameters(),
                function.state(),
                function.state(),
                true,
                Algebra.OTHER,
                () -> new GivingStates(function.newAccumulator()));
    }

    /// Takes what [#of] gave, and gives the result of `function`. A NULL state must be one that the
    /// function itself made: rows that have no state are for a FILTER to drop.
    public static AggregateFunction merging(AggregateFunction function) {
        return new AggregateFunction(
                List.of(function.state()),
                function.result(),
                function.state(),
                function.nullable(),
                Algebra.OTHER,
                () -> new TakingStates(function.newAccumulator()));
    }

    /// Has the very states of the whole.
    private abstract static class Half extends ForwardingAccumulator {
        Half(Accumulator inner) {
            super(inner);
        }

        @Override
        public boolean canSubtract() {
            return inner.canSubtract();
        }

        @Override
        public void subtract(int[] groups, Vector states) {
            inner.subtract(groups, states);
        }
    }

    private static final class GivingStates extends Half {
        GivingStates(Accumulator inner) {
            super(inner);
        }

        @Override
        public FlatVector results(int from, int to) {
            return inner.states(from, to);
        }
    }

    private static final class TakingStates extends Half {
        TakingStates(Accumulator inner) {
            super(inner);
        }

        @Override
        public void add(int[] groups, List<Vector> arguments) {
            inner.merge(groups, arguments.getFirst());
        }

        @Override
        public void addAll(int group, List<Vector> arguments, int rowCount) {
            int[] groups = new int[rowCount];
            Arrays.fill(groups, group);
            add(groups, arguments);
        }
    }
}
