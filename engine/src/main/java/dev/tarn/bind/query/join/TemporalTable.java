package dev.tarn.bind.query.join;

import dev.tarn.bind.query.rows.From;
import dev.tarn.bind.scope.Scope;
import dev.tarn.dialect.Dialect;
import dev.tarn.expression.ColumnIds;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.plan.StreamCall;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.QualifiedName;
import dev.tarn.syntax.tree.Subexpressions;
import dev.tarn.syntax.tree.TableExpression;
import dev.tarn.syntax.tree.TableModifiers;
import java.util.List;
import java.util.Optional;

/// The right side of a join, where it is read FOR SYSTEM_TIME AS OF a time of each left row.
///
/// @param table without that clause
public record TemporalTable(TableExpression table, Expression time) {
    public static Optional<TemporalTable> of(TableExpression right) {
        return switch (right) {
            case TableExpression.Aliased aliased ->
                    of(aliased.table())
                            .map(inner ->
                                    new TemporalTable(
                                            new TableExpression.Aliased(
                                                    inner.table,
                                                    aliased.alias(),
                                                    aliased.columns(),
                                                    aliased.span()),
                                            inner.time));
            case TableExpression.Named(QualifiedName name, TableModifiers modifiers)
                    when modifiers.history().orElse(null)
                            instanceof TableModifiers.History.SystemTimeAsOf(Expression time) ->
                    Optional.of(
                            new TemporalTable(
                                    new TableExpression.Named(
                                            name,
                                            new TableModifiers(
                                                    modifiers.isFinal(),
                                                    Optional.empty(),
                                                    modifiers.sample(),
                                                    modifiers.hints())),
                                    time));
            default -> Optional.empty();
        };
    }

    /// Whether the time is one of each row, and not a constant.
    public boolean readsRowsOf(Scope left, Dialect dialect) {
        return reads(time, left, dialect);
    }

    /// The two sides of such a join, and what its condition is to say besides.
    public record Sides(From left, From right, Expr mark) {}

    public Sides mark(From left, From right, Expr moment, ColumnIds ids) {
        var when = new Assignment(ids.create("as of", moment), moment);
        var anchor = new Assignment(ids.create("version", Exprs.TRUE), Exprs.TRUE);
        // No filter passes a limit. One that did would hide versions, and leave older ones in
        // force.
        Plan versions = new Plan.Limit(right.plan(), 0, Plan.Limit.ALL);
        return new Sides(
                new From(Plan.Project.extend(left.plan(), List.of(when)), left.scope()),
                new From(Plan.Project.extend(versions, List.of(anchor)), right.scope()),
                StreamCall.AS_OF.of(
                        List.of(when.column().ref(), anchor.column().ref()), time.span()));
    }

    private static boolean reads(Expression value, Scope left, Dialect dialect) {
        return switch (value) {
            case Expression.Reference(QualifiedName name) -> left.find(name, dialect).isPresent();
            case Expression.Call call
                    when call.name().text().equalsIgnoreCase(StreamCall.PROCESSING_TIME) ->
                    true;
            default ->
                    Subexpressions.of(value).stream().anyMatch(part -> reads(part, left, dialect));
        };
    }
}
