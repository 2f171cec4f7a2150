package dev.tarn.bind.query;

import dev.tarn.bind.query.rows.From;
import dev.tarn.bind.query.step.Steps;
import dev.tarn.bind.scope.Context;
import dev.tarn.bind.scope.Environment;
import dev.tarn.bind.scope.Scope;
import dev.tarn.bind.value.Aliases;
import dev.tarn.bind.value.ExpressionBinder;
import dev.tarn.bind.value.Pending;
import dev.tarn.bind.value.Surroundings;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.TableExpression;
import java.util.List;
import java.util.Optional;

/// The rows of a table that a statement is about to change, perhaps joined to others, and the
/// expressions that the statement computes over them.
public final class TargetRows {
    private final QueryBinder queries;
    private final Scope target;
    private final Scope source;
    private final Scope both;
    private final Optional<Column> sourcePresence;
    private Pending pending = new Pending();
    private Plan plan;

    /// Whose columns an expression sees.
    public enum Side {
        TARGET,
        SOURCE,
        BOTH
    }

    private TargetRows(
            QueryBinder queries,
            Scope target,
            Scope source,
            From joined,
            Optional<Column> sourcePresence) {
        this.queries = queries;
        this.target = target;
        this.source = source;
        both = joined.scope();
        plan = joined.plan();
        this.sourcePresence = sourcePresence;
    }

    public static TargetRows of(Context context, TableScan scan, Optional<Name> alias) {
        From target = aliased(scan, alias);
        return new TargetRows(
                new QueryBinder(context), target.scope(), Scope.EMPTY, target, Optional.empty());
    }

    public static TargetRows joined(
            Context context,
            TableScan scan,
            Optional<Name> alias,
            TableExpression other,
            TableExpression.JoinKind kind,
            TableExpression.Criteria criteria) {
        var queries = new QueryBinder(context);
        From target = aliased(scan, alias);
        From source = new FromBinder(queries).bind(other, Environment.EMPTY, Scope.EMPTY);
        var presence = new Assignment(context.ids().create("present", Exprs.TRUE), Exprs.TRUE);
        var join =
                new TableExpression.Join(
                        kind, /* asOf= */ false, other, other, criteria, other.span());
        From joined =
                new JoinBinder(queries, Environment.EMPTY, join, List.of(), Exprs.TRUE)
                        .bind(
                                target,
                                new From(
                                        Plan.Project.extend(source.plan(), List.of(presence)),
                                        source.scope()));
        return new TargetRows(
                queries, target.scope(), source.scope(), joined, Optional.of(presence.column()));
    }

    public Plan plan() {
        return plan;
    }

    /// Whether a joined row has no source row.
    public Expr lacksSource() {
        return new Expr.IsNull(sourcePresence.orElseThrow().asNullable().ref());
    }

    public Expr value(Expression syntax, Side side, String place) {
        return checked(binder(side).bind(syntax), place);
    }

    public Expr condition(Expression syntax, Side side, String place) {
        return checked(binder(side).bindCondition(syntax), place);
    }

    public void filter(Expr condition) {
        plan =
                new Steps(pending, Exprs.conjuncts(condition), queries.context())
                        .filter(plan, condition);
        pending = new Pending();
    }

    /// Joins the subqueries that `values` have.
    public void provide(List<Expr> values) {
        plan = new Steps(pending, values, queries.context()).provide(plan, values);
        pending = new Pending();
    }

    public Column compute(String name, Expr value) {
        provide(List.of(value));
        var computed = new Assignment(queries.context().ids().create(name, value), value);
        plan = Plan.Project.extend(plan, List.of(computed));
        return computed.column();
    }

    /// Has the rows so far computed once for all that are bound alike and share them by this id.
    public void share(int id) {
        plan = new Plan.Shared(id, plan, plan.columns());
    }

    private static From aliased(TableScan scan, Optional<Name> alias) {
        From from = scan.toFrom(List.of());
        return alias.map(name -> FromBinder.rename(from, name, List.of())).orElse(from);
    }

    private ExpressionBinder binder(Side side) {
        Scope scope =
                switch (side) {
                    case TARGET -> target;
                    case SOURCE -> source;
                    case BOTH -> both;
                };
        return new ExpressionBinder(
                new Surroundings(
                        queries.context(),
                        Environment.EMPTY,
                        scope,
                        List.of(),
                        pending,
                        queries::bind),
                Aliases.NONE);
    }

    private Expr checked(Expr value, String place) {
        pending.forbidAggregates(value, place);
        if (Exprs.columns(value).stream()
                .map(pending.steps()::get)
                .anyMatch(Pending.Unnesting.class::isInstance)) {
            throw SqlError.unsupported("a function that multiplies rows, in " + place + ",");
        }
        return value;
    }
}
