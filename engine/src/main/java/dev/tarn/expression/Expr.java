package dev.tarn.expression;

import dev.tarn.error.Span;
import dev.tarn.function.ScalarFunction;
import dev.tarn.type.ArrayType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A typed expression. Two that are equal compute the same thing.
public sealed interface Expr {

    default Type type() {
        return switch (this) {
            case Ref ref -> ref.column().type();
            case Literal literal -> literal.value().type();
            case Call call -> call.function().result();
            case Case choice -> choice.otherwise().type();
            case Coalesce coalesce -> coalesce.values().getFirst().type();
            case Transform transform ->
                    new ArrayType(transform.body().type(), transform.body().nullable());
            case Compare _, And _, Or _, Not _, IsNull _, InSet _, Tentative _ ->
                    SimpleType.BOOLEAN;
        };
    }

    default boolean nullable() {
        return switch (this) {
            case Ref ref -> ref.column().nullable();
            case Literal literal -> literal.value().isNull();
            case Call call -> call.function().mayBeNull(anyNullable(call.arguments()));
            case Case choice ->
                    choice.otherwise().nullable()
                            || choice.branches().stream()
                                    .anyMatch(branch -> branch.result().nullable());
            case Coalesce coalesce -> coalesce.values().stream().allMatch(Expr::nullable);
            case Transform transform -> anyNullable(transform.arrays());
            case Compare compare when compare.comparison() == Comparison.NOT_DISTINCT -> false;
            case IsNull _, Tentative _ -> false;
            case Compare _, And _, Or _, Not _, InSet _ -> anyNullable(Exprs.children(this));
        };
    }

    private static boolean anyNullable(List<Expr> expressions) {
        return expressions.stream().anyMatch(Expr::nullable);
    }

    record Ref(Column column) implements Expr {}

    record Literal(Value value) implements Expr {
        public static Literal nullOf(Type type) {
            return new Literal(new Value(type, null));
        }
    }

    /// A function, an operator or a cast.
    ///
    /// @param variant whatever besides the name and the types chose the function, such as a dialect
    /// @param span where to point if it fails
    record Call(
            String name, Object variant, ScalarFunction function, List<Expr> arguments, Span span)
            implements Expr {
        public static final String CAST = "cast";

        /// Gives its argument, and fails if that is NULL.
        public static final String NOT_NULL = "not_null";

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Call call
                    && name.equals(call.name)
                    && variant.equals(call.variant)
                    && type().equals(call.type())
                    && arguments.equals(call.arguments);
        }

        @Override
        public int hashCode() {
            return 31 * name.hashCode() + arguments.hashCode();
        }
    }

    /// The operands have one type.
    record Compare(Comparison comparison, Expr left, Expr right) implements Expr {
        public Compare mirrored() {
            return new Compare(comparison.mirrored(), /* left= */ right, /* right= */ left);
        }
    }

    record And(List<Expr> terms) implements Expr {}

    record Or(List<Expr> terms) implements Expr {}

    record Not(Expr operand) implements Expr {}

    record IsNull(Expr operand) implements Expr {}

    /// Whether `value` is one of some constants of its type, none of them NULL.
    record InSet(Expr value, List<Value> members) implements Expr {}

    /// Each result is computed only for the rows that reach it.
    record Case(List<Branch> branches, Expr otherwise) implements Expr {
        public static Case of(Expr condition, Expr result, Expr otherwise) {
            return new Case(List.of(new Branch(condition, result)), otherwise);
        }
    }

    record Branch(Expr condition, Expr result) {}

    record Coalesce(List<Expr> values) implements Expr {}

    /// A lambda applied along arrays of equal length: the array of its results.
    record Transform(List<Expr> arrays, List<Column> parameters, Expr body) implements Expr {}

    /// An early copy of a predicate that can fail. Where it fails it lets the rows pass, since the
    /// original may never see them, and will raise the error if it does.
    record Tentative(Expr predicate) implements Expr {}
}
