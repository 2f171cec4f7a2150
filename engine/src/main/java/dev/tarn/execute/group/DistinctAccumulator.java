package dev.tarn.execute.group;

import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.ListVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.key.DistinctKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// DISTINCT for any aggregate. Its state is the list of a group's distinct arguments, which reach
/// the aggregate itself only when the results are asked for.
final class DistinctAccumulator implements Accumulator {
    private final AggregateFunction function;

    /// Each group's number beside each of its distinct arguments.
    private final DistinctKeys pairs;

    private int groupCount;

    DistinctAccumulator(AggregateFunction function) {
        this.function = function;
        pairs =
                new DistinctKeys(
                        Stream.concat(Stream.of(IntegerType.INT), function.parameters().stream())
                                .toList());
    }

    @Override
    public void reserve(int newGroupCount) {
        groupCount = Math.max(groupCount, newGroupCount);
    }

    @Override
    public void add(int[] groups, List<Vector> arguments) {
        List<Vector> keys = new ArrayList<>(arguments);
        keys.addFirst(LongVector.ofInts(groups));
        pairs.add(keys);
    }

    @Override
    public void merge(int[] groups, Vector states) {
        var lists = (ListVector) states.flatten();
        add(
                Rows.take(groups, lists.rowOfEachElement()),
                List.copyOf(((StructVector) lists.elements()).fields()));
    }

    @Override
    public FlatVector states(int from, int to) {
        List<FlatVector> columns = pairs.build();
        Buckets byGroup = Buckets.of(groupsOf(columns), groupCount);
        var arguments =
                new StructVector(columns.subList(1, columns.size()), pairs.size(), Nulls.NONE);
        return new ListVector(arguments.take(byGroup.rows()), byGroup.starts(), Nulls.NONE)
                .slice(from, to);
    }

    @Override
    public FlatVector results(int from, int to) {
        List<FlatVector> columns = pairs.build();
        Accumulator plain = function.newAccumulator();
        plain.reserve(groupCount);
        plain.add(groupsOf(columns), List.copyOf(columns.subList(1, columns.size())));
        return plain.results(from, to);
    }

    @Override
    public long retainedBytes() {
        return pairs.retainedBytes();
    }

    private static int[] groupsOf(List<FlatVector> columns) {
        return ((LongVector) columns.getFirst()).toInts();
    }
}
