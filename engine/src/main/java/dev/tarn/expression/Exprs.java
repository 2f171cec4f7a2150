package dev.tarn.expression;

import dev.tarn.expression.Expr.And;
import dev.tarn.expression.Expr.Branch;
import dev.tarn.expression.Expr.Call;
import dev.tarn.expression.Expr.Case;
import dev.tarn.expression.Expr.Coalesce;
import dev.tarn.expression.Expr.Compare;
import dev.tarn.expression.Expr.InSet;
import dev.tarn.expression.Expr.IsNull;
import dev.tarn.expression.Expr.Literal;
import dev.tarn.expression.Expr.Not;
import dev.tarn.expression.Expr.Or;
import dev.tarn.expression.Expr.Ref;
import dev.tarn.expression.Expr.Tentative;
import dev.tarn.expression.Expr.Transform;
import dev.tarn.function.Kernel;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.key.Ordering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Walks, rewrites and combines expressions.
public final class Exprs {
    public static final Literal TRUE = new Literal(Value.of(true));
    public static final Literal FALSE = new Literal(Value.of(false));

    private Exprs() {}

    public static List<Expr> children(Expr expr) {
        return switch (expr) {
            case Ref _, Literal _ -> List.of();
            case Call call -> call.arguments();
            case Compare compare -> List.of(compare.left(), compare.right());
            case And and -> and.terms();
            case Or or -> or.terms();
            case Not not -> List.of(not.operand());
            case IsNull test -> List.of(test.operand());
            case InSet in -> List.of(in.value());
            case Coalesce coalesce -> coalesce.values();
            case Tentative tentative -> List.of(tentative.predicate());
            case Transform transform ->
                    Stream.concat(transform.arrays().stream(), Stream.of(transform.body()))
                            .toList();
            case Case choice ->
                    Stream.concat(
                                    choice.branches().stream()
                                            .flatMap(branch ->
                                                    Stream.of(branch.condition(), branch.result())),
                                    Stream.of(choice.otherwise()))
                            .toList();
        };
    }

    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
        return switch (expr) {
            case Ref _, Literal _ -> expr;
            case Call call ->
                    new Call(
                            call.name(),
                            call.variant(),
                            call.function(),
                            map(call.arguments(), change),
                            call.span());
            case Compare compare ->
                    new Compare(
                            compare.comparison(),
                            change.apply(compare.left()),
                            change.apply(compare.right()));
            case And and -> new And(map(and.terms(), change));
            case Or or -> new Or(map(or.terms(), change));
            case Not not -> new Not(change.apply(not.operand()));
            case IsNull test -> new IsNull(change.apply(test.operand()));
            case InSet in -> new InSet(change.apply(in.value()), in.members());
            case Coalesce coalesce -> new Coalesce(map(coalesce.values(), change));
            case Tentative tentative -> new Tentative(change.apply(tentative.predicate()));
            case Transform transform ->
                    new Transform(
                            map(transform.arrays(), change),
                            transform.parameters(),
                            change.apply(transform.body()));
            case Case choice ->
                    new Case(
                            choice.branches().stream()
                                    .map(branch ->
                                            new Branch(
                                                    change.apply(branch.condition()),
                                                    change.apply(branch.result())))
                                    .toList(),
                            change.apply(choice.otherwise()));
        };
    }

    public static List<Expr> map(List<Expr> expressions, UnaryOperator<Expr> change) {
        List<Expr> changed = new ArrayList<>(expressions.size());
        for (Expr expr : expressions) {
            changed.add(change.apply(expr));
        }
        return changed;
    }

    public static List<Expr> refs(List<Column> columns) {
        return columns.stream().<Expr>map(Column::ref).toList();
    }

    public static List<Type> typesOf(List<Expr> expressions) {
        return expressions.stream().map(Expr::type).toList();
    }

    public static Expr substitute(Expr expr, Map<Column, ? extends Expr> replacements) {
        if (expr instanceof Ref(Column column)) {
            Expr replacement = replacements.get(column);
            return replacement == null ? expr : replacement;
        }
        return mapChildren(expr, child -> substitute(child, replacements));
    }

    /// `expr` with `replacement` wherever it has `part`.
    public static Expr replace(Expr expr, Expr part, Expr replacement) {
        return expr.equals(part)
                ? replacement
                : mapChildren(expr, child -> replace(child, part, replacement));
    }

    /// The columns that an expression reads, without the parameters of its own lambdas.
    public static Set<Column> columns(Expr expr) {
        return columns(List.of(expr));
    }

    public static Set<Column> columns(List<Expr> expressions) {
        Set<Column> columns = new LinkedHashSet<>();
        expressions.forEach(expr -> collectColumns(expr, columns));
        return columns;
    }

    private static void collectColumns(Expr expr, Set<Column> columns) {
        if (expr instanceof Ref(Column column)) {
            columns.add(column);
        }
        for (Expr child : children(expr)) {
            collectColumns(child, columns);
        }
        if (expr instanceof Transform transform) {
            transform.parameters().forEach(columns::remove);
        }
    }

    public static boolean readsOnly(Expr expr, Set<Column> available) {
        return available.containsAll(columns(expr));
    }

    public static boolean readsAny(Expr expr, Set<Column> wanted) {
        return !Collections.disjoint(wanted, columns(expr));
    }

    public static boolean anyMatch(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr child : children(expr)) {
            if (anyMatch(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isDeterministic(Expr expr) {
        return !anyMatch(
                expr, part -> part instanceof Call call && !call.function().deterministic());
    }

    /// Whether some row could make the expression raise an error.
    public static boolean canFail(Expr expr) {
        return switch (expr) {
            case Tentative _ -> false;
            case Call call when call.function().canFail() -> true;
            case Transform transform when transform.arrays().size() > 1 -> true;
            default -> children(expr).stream().anyMatch(Exprs::canFail);
        };
    }

    /// The expression under any casts that leave its content, and so its order, as it is.
    public static Expr withoutRelabelling(Expr expr) {
        boolean relabels =
                expr instanceof Call call
                        && call.function().kernel() == Kernel.IDENTITY
                        && call.name().equals(Call.CAST)
                        && Ordering.isNormal(call.type())
                                == Ordering.isNormal(call.arguments().getFirst().type());
        return relabels ? withoutRelabelling(children(expr).getFirst()) : expr;
    }

    public static List<Expr> conjuncts(Expr predicate) {
        if (predicate instanceof And(List<Expr> terms)) {
            return terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        }
        return predicate.equals(TRUE) ? List.of() : List.of(predicate);
    }

    public static Expr and(Expr left, Expr right) {
        return and(List.of(left, right));
    }

    public static Expr and(List<Expr> terms) {
        List<Expr> flat = terms.stream().flatMap(term -> conjuncts(term).stream()).toList();
        return switch (flat.size()) {
            case 0 -> TRUE;
            case 1 -> flat.getFirst();
            default -> new And(flat);
        };
    }

    public static Expr or(List<Expr> terms) {
        return switch (terms.size()) {
            case 0 -> FALSE;
            case 1 -> terms.getFirst();
            default -> new Or(terms);
        };
    }
}
