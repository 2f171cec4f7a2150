package dev.tarn.optimize.rule;

import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.JoinKeys;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.StreamCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Keeps inner joins in their written order, except that a table which no equality ties to those
/// before it waits until one does.
public final class ProductAvoiding {
    private ProductAvoiding() {}

    public static Plan reorder(Plan plan) {
        if (!isPlainInner(plan)) {
            return Plans.mapInputs(plan, ProductAvoiding::reorder);
        }
        List<Plan> tables = new ArrayList<>();
        List<Expr> conjuncts = new ArrayList<>();
        flatten(plan, tables, conjuncts);
        Plan joined = tables.removeFirst();
        while (!tables.isEmpty()) {
            Set<Column> before = joined.columnSet();
            int next =
                    IntStream.range(0, tables.size())
                            .filter(index ->
                                    !JoinKeys.of(
                                                    Exprs.and(conjuncts),
                                                    before,
                                                    tables.get(index).columnSet())
                                            .keys()
                                            .isEmpty())
                            .findFirst()
                            .orElse(0);
            Plan table = tables.remove(next);
            Set<Column> both = new HashSet<>(before);
            both.addAll(table.columns());
            // One that can fail waits for the last join, which may exclude its row.
            List<Expr> ready =
                    conjuncts.stream()
                            .filter(term ->
                                    Exprs.readsOnly(term, both)
                                            && (tables.isEmpty()
                                                    || !Exprs.canFail(term)
                                                    || JoinKeys.Key.of(
                                                                    term, before, table.columnSet())
                                                            .isPresent()))
                            .toList();
            conjuncts.removeAll(ready);
            joined = new Plan.Join(JoinKind.Plain.INNER, joined, table, Exprs.and(ready));
        }
        return joined;
    }

    private static void flatten(Plan plan, List<Plan> tables, List<Expr> conjuncts) {
        if (plan instanceof Plan.Join join && isPlainInner(join)) {
            flatten(join.left(), tables, conjuncts);
            tables.add(reorder(join.right()));
            conjuncts.addAll(Exprs.conjuncts(join.condition()));
        } else {
            tables.add(reorder(plan));
        }
    }

    private static boolean isPlainInner(Plan plan) {
        return plan instanceof Plan.Join join
                && join.kind() == JoinKind.Plain.INNER
                && !Exprs.anyMatch(join.condition(), StreamCall.AS_OF::is);
    }
}
