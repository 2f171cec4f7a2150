package dev.tarn.stream.rank;

import dev.tarn.plan.WindowFunction;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.group.Regrouping;
import dev.tarn.stream.state.StateShape;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.Arrays;
import java.util.List;

/// Top-N of rows that can be retracted. The best of the best of each part are the best of all.
public record BestRows(List<Type> types, TopRule rule) implements Regrouping.Outcome {
    @Override
    public List<Type> partialTypes() {
        return StateShape.concat(types, StateShape.longs(1));
    }

    @Override
    public List<Type> resultTypes() {
        return partialTypes();
    }

    /// A tree keeps equal rows as one, and would forget that one of them came last.
    @Override
    public boolean shrinks() {
        return !rule.laterWins();
    }

    @Override
    public Grouped ofRows(Grouped rows, int groupCount) {
        long most =
                rule.ranking() == WindowFunction.Ranking.ROW_NUMBER ? rule.limit() : Long.MAX_VALUE;
        long[] copies =
                Arrays.stream(Changes.weights(rows.rows()))
                        .map(weight -> Math.min(weight, most))
                        .toArray();
        Grouped repeated = rows.take(Changes.copies(Changes.weighted(rows.rows(), copies)));
        return ofPartials(
                new Grouped(repeated.groups(), Changes.unweighted(repeated.rows())), groupCount);
    }

    @Override
    public Grouped ofPartials(Grouped partials, int groupCount) {
        Grouped rows = inArrival(partials);
        return rows.take(rank(rows).rows());
    }

    @Override
    public Grouped results(Grouped partials) {
        Grouped rows = inArrival(partials);
        TopRule.Ranked ranked = rank(rows);
        Grouped kept = rows.take(ranked.rows());
        return new Grouped(
                kept.groups(),
                Changes.columns(kept.rows(), 0, types.size())
                        .append(List.of(rule.shown(ranked.ranks()))));
    }

    private TopRule.Ranked rank(Grouped rows) {
        return rule.apply(
                rows.groups(),
                rule.order().stream().map(key -> rows.rows().column(key.column())).toList());
    }

    private Grouped inArrival(Grouped rows) {
        return rows.take(
                RadixSorter.sort(
                                List.of(
                                        SortColumn.ascending(
                                                IntegerType.BIGINT,
                                                rows.rows().column(types.size()))),
                                rows.size(),
                                Threads.CALLER)
                        .order());
    }
}
