package dev.tarn.optimize.rule;

import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.WindowFunction;
import dev.tarn.type.Value;
import java.util.Set;

/// Top-N within partitions: where only the first ranks of a window pass the filter above it, drops
/// most other rows before the window sorts them.
public final class RankLimiting {
    /// Each partition keeps this many keys in order, which is no gain once they are many.
    private static final int MOST_RANKS = 1_000;

    private static final Set<WindowFunction> BLIND_TO_LATER_ROWS =
            Set.of(
                    WindowFunction.Ranking.ROW_NUMBER,
                    WindowFunction.Ranking.RANK,
                    WindowFunction.Ranking.DENSE_RANK);

    private RankLimiting() {}

    public static Plan limit(Plan plan) {
        if (!(plan instanceof Plan.Filter(Plan.Window window, Expr predicate))
                || window.orderBy().isEmpty()
                || !window.calls().stream()
                        .map(Plan.WindowCall::function)
                        .allMatch(BLIND_TO_LATER_ROWS::contains)
                || !Plans.expressions(window).stream().allMatch(Exprs::isDeterministic)) {
            return plan;
        }
        for (Plan.WindowCall call : window.calls()) {
            long last =
                    Exprs.conjuncts(predicate).stream()
                            .mapToLong(term -> lastRank(term, call.column()))
                            .min()
                            .orElse(Long.MAX_VALUE);
            if (last >= 1 && last <= MOST_RANKS) {
                var candidates =
                        new Plan.Candidates(
                                window.input(),
                                window.partitionBy(),
                                window.orderBy().getFirst(),
                                (int) last,
                                call.function() == WindowFunction.Ranking.DENSE_RANK);
                return new Plan.Filter(Plans.mapInputs(window, _ -> candidates), predicate);
            }
        }
        return plan;
    }

    /// The greatest value of `rank` that can pass `term`.
    public static long lastRank(Expr term, Column rank) {
        if (term
                        instanceof
                        Expr.Compare(Comparison comparison, Expr left, Expr.Literal(Value bound))
                && Exprs.withoutRelabelling(left).equals(rank.ref())
                && bound.content() instanceof Long number) {
            return switch (comparison) {
                case LESS -> number - 1;
                case LESS_OR_EQUAL, EQUAL, NOT_DISTINCT -> number;
                case GREATER, GREATER_OR_EQUAL, NOT_EQUAL -> Long.MAX_VALUE;
            };
        }
        return Long.MAX_VALUE;
    }
}
