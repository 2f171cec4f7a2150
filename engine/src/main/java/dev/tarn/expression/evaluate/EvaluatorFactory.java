package dev.tarn.expression.evaluate;

import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.FieldKernel;
import dev.tarn.function.Kernel;
import dev.tarn.type.Layout;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Value;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// Builds the evaluator for each kind of expression.
record EvaluatorFactory(List<Column> layout, boolean usesDictionaries) {
    Evaluator create(Expr expr) {
        Optional<Column> text = usesDictionaries ? onlyTextColumn(expr) : Optional.empty();
        if (text.isPresent()) {
            Evaluator onColumn = new EvaluatorFactory(List.of(text.get()), false).create(expr);
            return new DictionaryEvaluator(positionOf(text.get()), onColumn);
        }
        Optional<Column> time = usesDictionaries ? formattedTime(expr) : Optional.empty();
        if (time.isPresent()) {
            return new RunEvaluator(
                    positionOf(time.get()),
                    new EvaluatorFactory(List.of(time.get()), false).create(expr));
        }
        return switch (expr) {
            case Expr.Ref(Column column) -> {
                int position = positionOf(column);
                yield batch -> batch.column(position);
            }
            case Expr.Literal(Value value) -> {
                FlatVector one = ConstantVector.of(value, 1).value();
                yield batch -> new ConstantVector(one, batch.rowCount());
            }
            case Expr.Call call
                    when call.function().kernel() instanceof FieldKernel(int field)
                            && call.arguments().getFirst() instanceof Expr.Ref(Column struct) -> {
                int position = positionOf(struct);
                yield batch -> batch.field(position, field);
            }
            case Expr.Call call ->
                    new CallEvaluator(
                            call.function().kernel(),
                            createAll(call.arguments()),
                            Optional.of(call.span()));
            case Expr.Compare compare ->
                    apply(new ComparisonKernel(compare.comparison(), compare.left().type()), expr);
            case Expr.InSet in ->
                    apply(new MembershipKernel(in.value().type(), in.members()), expr);
            case Expr.Not _ -> apply(LogicKernels::not, expr);
            case Expr.IsNull _ -> apply(LogicKernels::isNull, expr);
            case Expr.And and -> new JunctionEvaluator(false, createAll(and.terms()));
            case Expr.Or or -> new JunctionEvaluator(true, createAll(or.terms()));
            case Expr.Case choice -> ofCase(choice);
            case Expr.Coalesce coalesce ->
                    new CoalesceEvaluator(coalesce.type(), createAll(coalesce.values()));
            case Expr.Transform transform -> {
                List<Column> inside =
                        Stream.concat(layout.stream(), transform.parameters().stream()).toList();
                yield new TransformEvaluator(
                        layout.size(),
                        transform.body().type(),
                        createAll(transform.arrays()),
                        new EvaluatorFactory(inside, usesDictionaries).create(transform.body()));
            }
            case Expr.Tentative(Expr predicate) -> tentative(create(predicate));
        };
    }

    private Evaluator ofCase(Expr.Case choice) {
        var general =
                new CaseEvaluator(
                        choice.type(),
                        choice.branches().stream()
                                .map(branch ->
                                        new CaseEvaluator.Branch(
                                                create(branch.condition()),
                                                create(branch.result())))
                                .toList(),
                        create(choice.otherwise()));
        return choice.type().layout() == Layout.BYTES
                        && choice.branches().size() == 1
                        && choice.branches().getFirst().result() instanceof Expr.Ref(Column text)
                        && choice.otherwise() instanceof Expr.Literal(Value otherwise)
                ? new MaskEvaluator(general, positionOf(text), otherwise)
                : general;
    }

    private List<Evaluator> createAll(List<Expr> expressions) {
        List<Evaluator> evaluators = new ArrayList<>();
        for (Expr expr : expressions) {
            evaluators.add(create(expr));
        }
        return evaluators;
    }

    private Evaluator apply(Kernel kernel, Expr parent) {
        return new CallEvaluator(kernel, createAll(Exprs.children(parent)), Optional.empty());
    }

    private static Evaluator tentative(Evaluator predicate) {
        return batch -> {
            try {
                return predicate.evaluate(batch);
            } catch (SqlError error) {
                if (!error.code().isDataError()) {
                    throw error;
                }
                return ConstantVector.of(Value.of(true), batch.rowCount());
            }
        };
    }

    private int positionOf(Column column) {
        int position = layout.indexOf(column);
        if (position < 0) {
            throw new IllegalStateException(column + " is not among " + layout);
        }
        return position;
    }

    /// The column, if the expression computes something from one text column and nothing else.
    private static Optional<Column> onlyTextColumn(Expr expr) {
        if (expr instanceof Expr.Ref) {
            return Optional.empty();
        }
        Set<Column> columns = Exprs.columns(expr);
        return columns.stream()
                .findFirst()
                .filter(column ->
                        columns.size() == 1
                                && column.type().layout() == Layout.BYTES
                                && Exprs.isDeterministic(expr));
    }

    /// The column, if the expression makes text of one timestamp and nothing else.
    private static Optional<Column> formattedTime(Expr expr) {
        Set<Column> columns =
                expr instanceof Expr.Call && expr.type().layout() == Layout.BYTES
                        ? Exprs.columns(expr)
                        : Set.of();
        return columns.stream()
                .findFirst()
                .filter(column ->
                        columns.size() == 1
                                && column.type() instanceof TimestampType
                                && Exprs.isDeterministic(expr));
    }
}
