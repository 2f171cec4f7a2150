package dev.tarn.optimize;

import dev.tarn.connector.Cancellation;
import dev.tarn.expression.Column;
import dev.tarn.expression.ColumnIds;
import dev.tarn.optimize.cost.ConjunctOrdering;
import dev.tarn.optimize.cost.EarlyAggregation;
import dev.tarn.optimize.cost.Estimator;
import dev.tarn.optimize.cost.JoinOrdering;
import dev.tarn.optimize.cost.SubplanSharing;
import dev.tarn.optimize.rule.AggregateFusion;
import dev.tarn.optimize.rule.ColumnPruning;
import dev.tarn.optimize.rule.DistinctSplitting;
import dev.tarn.optimize.rule.FilterPushdown;
import dev.tarn.optimize.rule.PredicateInference;
import dev.tarn.optimize.rule.ProductAvoiding;
import dev.tarn.optimize.rule.RankLimiting;
import dev.tarn.optimize.rule.RoundStreaming;
import dev.tarn.optimize.rule.SharedNarrowing;
import dev.tarn.optimize.rule.Simplifier;
import dev.tarn.optimize.rule.Unsharing;
import dev.tarn.optimize.rule.WindowMerging;
import dev.tarn.optimize.unnest.Unnesting;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.QueryPlan;
import java.util.HashSet;
import java.util.List;
import java.util.function.UnaryOperator;

/// Runs the passes that turn a bound plan into one that is ready to run.
public record Optimizer(ColumnIds ids, boolean enabled, Cancellation cancellation) {
    private record Pass(String name, UnaryOperator<Plan> rewrite) {}

    public QueryPlan optimize(QueryPlan query) {
        return run(query, passes(query.outputs()));
    }

    /// For a plan that is to be kept up as a stream. Its state must fit it again after a restart,
    /// so no pass goes by statistics.
    public QueryPlan optimizeStream(QueryPlan query) {
        var prune =
                new Pass(
                        "column pruning",
                        plan -> ColumnPruning.prune(plan, new HashSet<>(query.outputs())));
        return run(
                query,
                List.of(
                        new Pass("unsharing", Unsharing::unshare),
                        new Pass("unnesting", everywhere(new Unnesting(ids)::unnest)),
                        new Pass(
                                "simplifying",
                                everywhere(
                                        node -> Plans.mapExpressions(node, Simplifier::simplify))),
                        new Pass("filter pushdown", FilterPushdown::push),
                        new Pass("window merging", everywhere(WindowMerging::merge)),
                        new Pass("product avoiding", ProductAvoiding::reorder),
                        prune,
                        new Pass("shared narrowing", SharedNarrowing::narrow),
                        prune));
    }

    private QueryPlan run(QueryPlan query, List<Pass> passes) {
        Plan plan = query.plan();
        for (Pass pass : passes) {
            cancellation.check();
            plan = pass.rewrite().apply(plan);
            assert Plans.outerColumns(plan).isEmpty()
                            && plan.columnSet().containsAll(query.outputs())
                    : pass.name() + " lost columns: " + Plans.outerColumns(plan);
        }
        return query.withPlan(plan);
    }

    private List<Pass> passes(List<Column> outputs) {
        var unshare = new Pass("unsharing", Unsharing::unshare);
        // The executor has no way to run a correlated subquery, so this pass is never left out.
        var unnest = new Pass("unnesting", everywhere(new Unnesting(ids)::unnest));
        if (!enabled) {
            return List.of(unshare, unnest);
        }
        var prune =
                new Pass(
                        "column pruning",
                        plan -> ColumnPruning.prune(plan, new HashSet<>(outputs)));
        return List.of(
                unshare,
                unnest,
                new Pass(
                        "simplifying",
                        everywhere(node -> Plans.mapExpressions(node, Simplifier::simplify))),
                new Pass("aggregate fusion", everywhere(new AggregateFusion()::fuse)),
                new Pass("filter pushdown", FilterPushdown::push),
                new Pass("predicate inference", PredicateInference::infer),
                new Pass("window merging", everywhere(WindowMerging::merge)),
                new Pass("subplan sharing", plan -> SubplanSharing.share(plan, ids)),
                prune,
                new Pass("shared narrowing", SharedNarrowing::narrow),
                new Pass(
                        "distinct splitting",
                        everywhere(node -> DistinctSplitting.split(node, ids))),
                new Pass("join ordering", new JoinOrdering(new Estimator(), cancellation)::order),
                new Pass(
                        "early aggregation",
                        everywhere(new EarlyAggregation(new Estimator(), ids)::aggregateEarly)),
                new Pass("round streaming", everywhere(RoundStreaming::turnJoins)),
                new Pass(
                        "conjunct ordering",
                        everywhere(new ConjunctOrdering(new Estimator())::order)),
                prune,
                new Pass("rank limiting", everywhere(RankLimiting::limit)));
    }

    private UnaryOperator<Plan> everywhere(UnaryOperator<Plan> rule) {
        return plan ->
                Plans.rewrite(
                        plan,
                        node -> {
                            cancellation.check();
                            return rule.apply(node);
                        });
    }
}
