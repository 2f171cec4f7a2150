package dev.tarn.stream.group;

import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Brings the states of some aggregates up to date, each in the cheapest way that is right for it.
final class Measures {
    private final List<Measure> measures;
    private final Map<List<Integer>, DistinctValues> distinct = new LinkedHashMap<>();
    private final List<Recomputed> recomputed = new ArrayList<>();

    /// The measures at these positions, which share the rows that they keep.
    private record Recomputed(List<Integer> positions, Merging merging, Recomputation rows) {}

    private record Sharing(Measure.Values values, boolean needsWholeGroups) {}

    Measures(Operator owner, Input input, List<Measure> measures) {
        this.measures = measures;
        measures.stream()
                .filter(measure -> measure.call().distinct())
                .collect(
                        Collectors.groupingBy(
                                Measure::arguments,
                                LinkedHashMap::new,
                                Collectors.mapping(
                                        Measure::filter,
                                        Collectors.toCollection(LinkedHashSet::new))))
                .forEach((arguments, filters) ->
                        distinct.put(
                                arguments,
                                new DistinctValues(owner, input, arguments, List.copyOf(filters))));
        IntStream.range(0, measures.size())
                .filter(index ->
                        input.updates()
                                && !measures.get(index).function().newAccumulator().canSubtract())
                .boxed()
                .collect(
                        Collectors.groupingBy(
                                index ->
                                        new Sharing(
                                                measures.get(index).values(),
                                                Merging.needsWholeGroups(
                                                        measures.get(index).function())),
                                LinkedHashMap::new,
                                Collectors.toList()))
                .forEach((sharing, positions) -> {
                    List<Type> types =
                            sharing.values().arguments().stream().map(input.types()::get).toList();
                    var merging =
                            new Merging(
                                    positions.stream()
                                            .map(index -> measures.get(index).function())
                                            .toList());
                    recomputed.add(
                            new Recomputed(
                                    positions,
                                    merging,
                                    sharing.needsWholeGroups()
                                            ? new WholeGroups(owner, types, merging)
                                            : new ReductionTree(owner, types, merging)));
                });
    }

    /// The new states of the groups.
    ///
    /// @param before the states of those that were there before
    List<FlatVector> update(Touched groups, Grouped changes, Grouped before) {
        Map<Measure.Values, Grouped> feeds = new HashMap<>();
        distinct.forEach((arguments, values) ->
                values.update(groups, changes)
                        .forEach((filter, feed) ->
                                feeds.put(new Measure.Values(arguments, filter, true), feed)));
        Function<Measure, Grouped> feedOf =
                measure ->
                        feeds.computeIfAbsent(measure.values(), _ -> measure.argumentsIn(changes));
        Map<Integer, Accumulator> states = new HashMap<>();
        for (Recomputed some : recomputed) {
            Grouped partials =
                    some.rows()
                            .update(
                                    groups,
                                    feedOf.apply(measures.get(some.positions().getFirst())));
            for (int index = 0; index < some.positions().size(); index++) {
                states.put(
                        some.positions().get(index),
                        some.merging().merged(index, partials, groups.count()));
            }
        }
        return IntStream.range(0, measures.size())
                .mapToObj(index ->
                        states.computeIfAbsent(
                                        index,
                                        _ ->
                                                fold(
                                                        index,
                                                        before,
                                                        feedOf.apply(measures.get(index)),
                                                        groups.count()))
                                .states(0, groups.count()))
                .toList();
    }

    /// The results that rows of states stand for.
    List<FlatVector> results(Batch states) {
        var each = new Grouped(Rows.range(0, states.rowCount()), states);
        return IntStream.range(0, measures.size())
                .mapToObj(index ->
                        measures.get(index)
                                .call()
                                .locating(() ->
                                        restored(index, each, each.size()).results(0, each.size())))
                .toList();
    }

    void forget(Touched groups) {
        if (groups.count() > 0) {
            distinct.values().forEach(values -> values.forget(groups));
            recomputed.forEach(some -> some.rows().forget(groups));
        }
    }

    private Accumulator fold(int index, Grouped before, Grouped feed, int groupCount) {
        AggregateFunction function = measures.get(index).function();
        Accumulator states = restored(index, before, groupCount);
        if (feed.rows().weights().isEmpty()) {
            Merging.add(states, function, feed);
            return states;
        }
        int[] all = Rows.range(0, groupCount);
        states.merge(
                all,
                Merging.accumulate(
                                function, feed.take(Changes.rowsOfSign(feed.rows(), 1)), groupCount)
                        .states(0, groupCount));
        int[] retracted = Changes.rowsOfSign(feed.rows(), -1);
        if (retracted.length > 0) {
            states.subtract(
                    all,
                    Merging.accumulate(function, feed.take(retracted), groupCount)
                            .states(0, groupCount));
        }
        return states;
    }

    private Accumulator restored(int index, Grouped stored, int groupCount) {
        Accumulator states = measures.get(index).function().newAccumulator();
        states.reserve(groupCount);
        states.merge(stored.groups(), stored.rows().column(index));
        return states;
    }
}
