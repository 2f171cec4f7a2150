package dev.tarn.stream.group;

import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.math.Extremes;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.type.Layout;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/// The partial states of some aggregates that read the same values, as a [Reduction].
record Merging(List<AggregateFunction> functions) implements Reduction {
    /// Those to which a row that comes again makes no difference.
    private static final Set<AggregateFunction.Algebra> BLIND_TO_REPEATS =
            Set.of(
                    AggregateFunction.Algebra.MIN,
                    AggregateFunction.Algebra.MAX,
                    AggregateFunction.Algebra.DISTINCT_COUNT);

    private static final Set<AggregateFunction.Algebra> EXTREME =
            Set.of(AggregateFunction.Algebra.MIN, AggregateFunction.Algebra.MAX);

    /// Whether a tree would save nothing, or would lose the order of the rows.
    static boolean needsWholeGroups(AggregateFunction function) {
        return function.algebra() == AggregateFunction.Algebra.BY_ARRIVAL
                || hasList(function.state());
    }

    /// Adds each row as often as its weight says, whatever the sign, in as many rounds as that has
    /// bits.
    static Accumulator accumulate(AggregateFunction function, Grouped rows, int groupCount) {
        Accumulator states = function.newAccumulator();
        states.reserve(groupCount);
        long[] weights =
                rows.rows().weights().isEmpty() || BLIND_TO_REPEATS.contains(function.algebra())
                        ? new long[0]
                        : Changes.weights(rows.rows());
        long greatest = Arrays.stream(weights).map(Math::abs).max().orElse(1);
        if (greatest == 1 || needsWholeGroups(function)) {
            add(states, function, greatest == 1 ? rows : rows.take(Changes.copies(rows.rows())));
            return states;
        }
        for (long bit = Long.highestOneBit(greatest); bit > 0; bit >>= 1) {
            long mask = bit;
            states.merge(Rows.range(0, groupCount), states.states(0, groupCount));
            add(
                    states,
                    function,
                    rows.take(
                            Changes.where(
                                    weights.length, row -> (Math.abs(weights[row]) & mask) != 0)));
        }
        return states;
    }

    static void add(Accumulator states, AggregateFunction function, Grouped rows) {
        states.add(
                rows.groups(),
                Changes.columns(rows.rows(), 0, function.parameters().size()).columns());
    }

    @Override
    public List<Type> partialTypes() {
        return functions.stream().map(AggregateFunction::state).toList();
    }

    @Override
    public Grouped ofRows(Grouped rows, int groupCount) {
        return statesOf(
                rows, groupCount, index -> accumulate(functions.get(index), rows, groupCount));
    }

    @Override
    public Grouped ofPartials(Grouped partials, int groupCount) {
        return statesOf(partials, groupCount, index -> merged(index, partials, groupCount));
    }

    @Override
    public Optional<Extremes> extremes() {
        return functions.stream()
                        .allMatch(function ->
                                function.parameters().size() == 1
                                        && EXTREME.contains(function.algebra()))
                ? Optional.of(this::areReached)
                : Optional.empty();
    }

    /// An extreme is reached if that of the changes wins against it, or ties.
    private boolean[] areReached(Batch partials, Grouped changes) {
        int groupCount = partials.rowCount();
        boolean[] reached = new boolean[groupCount];
        for (int index = 0; index < functions.size(); index++) {
            Accumulator states = accumulate(functions.get(index), changes, groupCount);
            Batch ofChanges = Batch.of(groupCount, List.of(states.states(0, groupCount)));
            states.merge(Rows.range(0, groupCount), partials.column(index));
            Batch ofBoth = Batch.of(groupCount, List.of(states.states(0, groupCount)));
            Rows.mark(
                    reached,
                    Rows.where(
                            Changes.same(List.of(functions.get(index).state()), ofChanges, ofBoth),
                            true));
        }
        return reached;
    }

    /// One of the functions, over the partial states of each group.
    Accumulator merged(int index, Grouped partials, int groupCount) {
        Accumulator states = functions.get(index).newAccumulator();
        states.reserve(groupCount);
        states.merge(partials.groups(), partials.rows().column(index));
        return states;
    }

    private Grouped statesOf(Grouped rows, int groupCount, IntFunction<Accumulator> compute) {
        boolean[] hasRows = new boolean[groupCount];
        Rows.mark(hasRows, rows.groups());
        int[] filled = Rows.where(hasRows, true);
        List<FlatVector> states =
                IntStream.range(0, functions.size())
                        .mapToObj(index -> compute.apply(index).states(0, groupCount))
                        .toList();
        return new Grouped(filled, Batch.of(groupCount, states).filter(filled));
    }

    private static boolean hasList(Type type) {
        return type.layout() == Layout.LIST
                || (type instanceof StructType struct
                        && struct.fields().stream().anyMatch(field -> hasList(field.type())));
    }
}
