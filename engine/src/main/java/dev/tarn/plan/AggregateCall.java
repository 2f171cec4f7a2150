package dev.tarn.plan;

import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.aggregate.States;
import dev.tarn.type.Value;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An aggregate applied to the rows for which `filter` is true. Two that are equal give the same.
///
/// @param variant whatever besides the name and the types chose the function, such as a dialect
/// @param span where to point if it fails
public record AggregateCall(
        String name,
        Object variant,
        AggregateFunction function,
        List<Expr> arguments,
        boolean distinct,
        Expr filter,
        Span span) {
    /// A variant that has the constants of an aggregate's first brackets, as in `quantile(0.9)(x)`.
    public interface Parametric {
        List<Value> parameters();
    }

    public List<Value> parameters() {
        return variant instanceof Parametric given ? given.parameters() : List.of();
    }

    /// The arguments, and then the filter.
    public List<Expr> expressions() {
        return Stream.concat(arguments.stream(), Stream.of(filter)).toList();
    }

    public AggregateCall map(UnaryOperator<Expr> change) {
        return new AggregateCall(
                name,
                variant,
                function,
                Exprs.map(arguments, change),
                distinct,
                change.apply(filter),
                span);
    }

    /// This aggregate without DISTINCT, over other values and rows.
    public AggregateCall over(List<Expr> values, Expr rows) {
        return new AggregateCall(name, variant, function, values, false, rows, span);
    }

    public AggregateCall withFilter(Expr rows) {
        return new AggregateCall(name, variant, function, arguments, distinct, rows, span);
    }

    /// The first half of this aggregate, whose result is a partial state.
    public AggregateCall givingStates() {
        assert !distinct : "the states of distinct values cannot be merged";
        return new AggregateCall(
                name + "_state", variant, States.of(function), arguments, false, filter, span);
    }

    /// The second half of this aggregate, over the `rows` that have a result of the first.
    public AggregateCall merging(Expr state, Expr rows) {
        return new AggregateCall(
                name + "_merge",
                variant,
                States.merging(function),
                List.of(state),
                false,
                rows,
                span);
    }

    public AggregateCall withoutDistinct() {
        return new AggregateCall(name, variant, function, arguments, false, filter, span);
    }

    /// Runs a step of this aggregate, so that its errors point at the call.
    public <T> T locating(Supplier<T> step) {
        try {
            return step.get();
        } catch (SqlError error) {
            throw error.code().isDataError() ? error.orAt(span) : error;
        }
    }

    /// What the aggregate gives for no rows.
    public Value emptyValue() {
        return new Value(function.result(), function.resultOfNoRows());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateCall call
                && name.equals(call.name)
                && variant.equals(call.variant)
                && arguments.equals(call.arguments)
                && distinct == call.distinct
                && filter.equals(call.filter);
    }

    @Override
    public int hashCode() {
        return 31 * name.hashCode() + arguments.hashCode();
    }
}
