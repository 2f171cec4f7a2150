package dev.tarn.execute.group;

import dev.tarn.expression.Exprs;
import dev.tarn.function.Accumulator;
import dev.tarn.plan.AggregateCall;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.DistinctKeys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Groups by their keys, each with the state of every aggregate. Once it has given its states or
/// its results, it is finished.
final class GroupTable {
    private static final int FEWEST_CLUSTERED_GROUPS = 1 << 14;
    private static final double MOST_NEW_SHARE = 0.9;
    private static final double MOST_RETURNING_SHARE = 0.01;

    private final Optional<DistinctKeys> keys;
    private final int keyCount;
    private final boolean hasFilters;
    private final List<AggregateCall> calls;
    private final List<Accumulator> accumulators;

    private boolean isClustered;

    /// The group of each row when there is only one.
    private int[] zeros = new int[0];

    GroupTable(List<Type> keyTypes, List<AggregateCall> calls) {
        keys = keyTypes.isEmpty() ? Optional.empty() : Optional.of(new DistinctKeys(keyTypes));
        keyCount = keyTypes.size();
        this.calls = calls;
        hasFilters = calls.stream().anyMatch(call -> !call.filter().equals(Exprs.TRUE));
        accumulators = calls.stream().map(Accumulators::create).toList();
        accumulators.forEach(accumulator -> accumulator.reserve(keyCount == 0 ? 1 : 0));
    }

    int size() {
        return keys.map(DistinctKeys::size).orElse(1);
    }

    /// Adds rows that have the keys, and then each call's arguments and filter.
    void add(Batch rows) {
        boolean needsGroups = keyCount > 0 || hasFilters;
        int sizeBefore = size();
        int[] groups = needsGroups ? groupsOf(rows) : zeros;
        add(rows, groups);
        isClustered =
                sizeBefore > FEWEST_CLUSTERED_GROUPS
                        && size() - sizeBefore < MOST_NEW_SHARE * groups.length
                        && countBelow(groups, sizeBefore) < MOST_RETURNING_SHARE * groups.length;
    }

    /// Whether the last batch's keys repeated among themselves, and hardly ever an earlier batch's,
    /// as sorted keys do. The groups so far are then of no more use.
    boolean isClustered() {
        return isClustered;
    }

    /// What [#states] would give if each of the rows were a group of its own. The table must be
    /// empty.
    Batch statesOfEach(Batch rows) {
        int rowCount = rows.rowCount();
        accumulators.forEach(accumulator -> accumulator.reserve(rowCount));
        add(rows, Rows.range(0, rowCount));
        return Batch.of(rowCount, columns(rows, 0, keyCount))
                .append(
                        accumulators.stream()
                                .map(accumulator -> accumulator.states(0, rowCount))
                                .toList());
    }

    private void add(Batch rows, int[] groups) {
        int next = keyCount;
        for (int index = 0; index < calls.size(); index++) {
            AggregateCall call = calls.get(index);
            int end = next + call.arguments().size();
            if (!call.filter().equals(Exprs.TRUE)) {
                int[] passing = Vectors.trueRows(rows.column(end));
                accumulators
                        .get(index)
                        .add(Rows.take(groups, passing), columns(rows.filter(passing), next, end));
            } else if (keyCount == 0) {
                accumulators.get(index).addAll(0, columns(rows, next, end), rows.rowCount());
            } else {
                accumulators.get(index).add(groups, columns(rows, next, end));
            }
            next = end + 1;
        }
    }

    /// Merges rows of the form that [#states] gives.
    void merge(Batch states) {
        int[] groups = groupsOf(states);
        for (int index = 0; index < accumulators.size(); index++) {
            accumulators.get(index).merge(groups, states.column(keyCount + index));
        }
    }

    Batch states() {
        return withKeys(
                accumulators.stream().map(accumulator -> accumulator.states(0, size())).toList());
    }

    Batch results() {
        return withKeys(
                IntStream.range(0, calls.size())
                        .mapToObj(index ->
                                calls.get(index)
                                        .locating(() -> accumulators.get(index).results(0, size())))
                        .toList());
    }

    long retainedBytes() {
        long bytes = keys.map(DistinctKeys::retainedBytes).orElse(0L);
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    private Batch withKeys(List<FlatVector> measures) {
        return Batch.of(size(), keys.map(DistinctKeys::buildCompactly).orElse(List.of()))
                .append(measures);
    }

    private int[] groupsOf(Batch rows) {
        if (keys.isEmpty()) {
            zeros = zeros.length == rows.rowCount() ? zeros : new int[rows.rowCount()];
            return zeros;
        }
        int[] groups = keys.get().add(columns(rows, 0, keyCount));
        accumulators.forEach(accumulator -> accumulator.reserve(size()));
        return groups;
    }

    private static int countBelow(int[] groups, int limit) {
        int count = 0;
        for (int group : groups) {
            count += (group - limit) >>> 31;
        }
        return count;
    }

    private static List<Vector> columns(Batch rows, int from, int to) {
        List<Vector> columns = new ArrayList<>(to - from);
        for (int index = from; index < to; index++) {
            columns.add(rows.column(index));
        }
        return columns;
    }
}
