package dev.tarn.stream.join;

import dev.tarn.expression.Column;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Gives each left row, once, the partners that it has at some moment.
final class Enrichment {
    private final JoinRule rule;
    private final boolean isOuter;
    private final List<Type> types;
    private final Optional<Recall> recall;

    Enrichment(Operator owner, Input left, JoinRule rule, boolean isOuter) {
        this.rule = rule;
        this.isOuter = isOuter;
        types = StateShape.concat(left.types(), Column.typesOf(rule.right()));
        recall =
                left.updates()
                        ? Optional.of(new Recall(owner, left.types(), types))
                        : Optional.empty();
    }

    /// @param pairs gives both sides' columns, grouped by the number of the left row
    Batch apply(Batch changes, Function<Batch, Grouped> pairs) {
        Function<Batch, Grouped> join =
                rows -> isOuter ? padded(rows, pairs.apply(rows)) : pairs.apply(rows);
        return recall.map(memory -> memory.apply(changes, join))
                .orElseGet(() -> join.apply(changes).rows());
    }

    List<Type> types() {
        return types;
    }

    private Grouped padded(Batch rows, Grouped pairs) {
        boolean[] matched = new boolean[rows.rowCount()];
        Rows.mark(matched, pairs.groups());
        int[] alone = Rows.where(matched, false);
        Grouped all =
                Grouped.concat(
                        types,
                        List.of(
                                pairs,
                                new Grouped(
                                        alone,
                                        rows.filter(alone)
                                                .beside(
                                                        Changes.nulls(
                                                                Column.typesOf(rule.right()),
                                                                alone.length)))));
        return all.take(Buckets.of(all.groups(), rows.rowCount()).rows());
    }
}
