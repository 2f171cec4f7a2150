package dev.tarn.expression.evaluate;

import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongRange;
import dev.tarn.vector.key.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Keeps the rows for which a predicate is true. It does not test again the ranges that a column is
/// known to lie in, as one does that a scan has sifted.
public final class Filtering {
    private record Limit(int position, LongRange range) {}

    private final List<Limit> limits = new ArrayList<>();
    private final Evaluator whole;
    private final Optional<Evaluator> withoutLimits;

    public Filtering(Expr predicate, List<Column> layout) {
        List<Expr> others = new ArrayList<>();
        for (Expr conjunct : Exprs.conjuncts(predicate)) {
            limitOf(conjunct, layout).ifPresentOrElse(limits::add, () -> others.add(conjunct));
        }
        whole = Evaluator.of(predicate, layout);
        withoutLimits =
                others.isEmpty()
                        ? Optional.empty()
                        : Optional.of(
                                limits.isEmpty() ? whole : Evaluator.of(Exprs.and(others), layout));
    }

    public Batch apply(Batch batch) {
        for (Limit limit : limits) {
            if (!batch.lazyColumn(limit.position()).liesIn(limit.range())) {
                return batch.filter(whole.select(batch));
            }
        }
        return withoutLimits.isEmpty() ? batch : batch.filter(withoutLimits.get().select(batch));
    }

    private static Optional<Limit> limitOf(Expr conjunct, List<Column> layout) {
        if (conjunct
                        instanceof
                        Expr.Compare(Comparison comparison, Expr left, Expr.Literal(Value constant))
                && constant.content() instanceof Long bound
                && Exprs.withoutRelabelling(left) instanceof Expr.Ref(Column column)
                && Ordering.isNormal(left.type())
                && Ordering.isNormal(column.type())) {
            return rangeOf(comparison, bound)
                    .map(range -> new Limit(layout.indexOf(column), range));
        }
        return Optional.empty();
    }

    private static Optional<LongRange> rangeOf(Comparison comparison, long bound) {
        return Optional.ofNullable(
                switch (comparison) {
                    case EQUAL, NOT_DISTINCT -> new LongRange(bound, bound);
                    case LESS_OR_EQUAL -> new LongRange(Long.MIN_VALUE, bound);
                    case GREATER_OR_EQUAL -> new LongRange(bound, Long.MAX_VALUE);
                    case LESS ->
                            bound == Long.MIN_VALUE
                                    ? null
                                    : new LongRange(Long.MIN_VALUE, bound - 1);
                    case GREATER ->
                            bound == Long.MAX_VALUE
                                    ? null
                                    : new LongRange(bound + 1, Long.MAX_VALUE);
                    case NOT_EQUAL -> null;
                });
    }
}
