package dev.tarn.bind.value;

import dev.tarn.bind.scope.Context;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.ConstantFolder;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.CallSite;
import dev.tarn.function.Kernel;
import dev.tarn.function.ScalarFunction;
import dev.tarn.function.cast.Casts;
import dev.tarn.function.library.FunctionLibrary;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.StreamCall;
import dev.tarn.type.AddressType;
import dev.tarn.type.Coercion;
import dev.tarn.type.DecimalType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.type.UuidType;
import dev.tarn.type.Value;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/// Builds well-typed expressions from bound ones: chooses functions, adds casts, folds constants.
public record Typing(Context context) {
    private record CastVariant(Casts.Mode mode, Semantics semantics) {}

    /// Calls whose arguments are the same once they are cast can still differ in their result.
    private record AggregateVariant(Type result, List<Value> parameters, Semantics semantics)
            implements AggregateCall.Parametric {}

    public Expr call(String name, List<Expr> arguments, Span span) {
        return call(name, arguments, -1, span);
    }

    /// @param lambdaIndex the position of the argument that was written as a lambda, or -1
    Expr call(String name, List<Expr> arguments, int lambdaIndex, Span span) {
        CallSite site = siteOf(name, arguments, lambdaIndex);
        if (site.name().equals("current_watermark") && arguments.size() == 1) {
            return StreamCall.CURRENT_WATERMARK.of(arguments, context.locate(span));
        }
        return call(
                site.name(),
                new ClockCalls(context).running(site, FunctionLibrary.BUILT_IN.scalar(site)),
                arguments,
                span);
    }

    Expr call(String name, ScalarFunction function, List<Expr> arguments, Span span) {
        return fold(
                new Expr.Call(
                        name,
                        context.semantics(),
                        function,
                        castAll(arguments, function.parameters(), span),
                        context.locate(span)));
    }

    public AggregateCall aggregate(
            String name, List<Expr> arguments, boolean distinct, Expr filter, Span span) {
        return aggregate(name, List.of(), arguments, distinct, filter, span);
    }

    AggregateCall aggregate(
            String name,
            List<Value> parameters,
            List<Expr> arguments,
            boolean distinct,
            Expr filter,
            Span span) {
        CallSite site = siteOf(name, arguments, -1).withParameters(parameters);
        AggregateFunction function = FunctionLibrary.BUILT_IN.aggregate(site);
        List<Expr> guarded =
                Exprs.map(
                        castAll(arguments, function.parameters(), span),
                        argument -> onlyWhere(filter, argument));
        return new AggregateCall(
                site.name(),
                new AggregateVariant(function.result(), parameters, context.semantics()),
                function,
                guarded,
                distinct,
                filter,
                context.locate(span));
    }

    public List<Expr> fieldsOf(Expr struct, Span span) {
        var own = new Typing(context.inOwnDialect());
        return IntStream.rangeClosed(1, ((StructType) struct.type()).fields().size())
                .mapToObj(position ->
                        own.call(
                                "tupleElement",
                                List.of(struct, new Expr.Literal(Value.of((long) position))),
                                span))
                .toList();
    }

    /// `value`, kept from raising an error for the rows that `filter` rejects.
    static Expr onlyWhere(Expr filter, Expr value) {
        return filter.equals(Exprs.TRUE) || !Exprs.canFail(value)
                ? value
                : Expr.Case.of(filter, value, Expr.Literal.nullOf(value.type()));
    }

    public Expr cast(Expr value, Type type, Span span) {
        return cast(value, type, Casts.Mode.CAST, span);
    }

    public Expr cast(Expr value, Type type, Casts.Mode mode, Span span) {
        if (value.type().equals(type)) {
            return value;
        }
        if (value instanceof Expr.Literal && value.type() == SimpleType.NULL) {
            return Expr.Literal.nullOf(type);
        }
        ScalarFunction function = Casts.resolve(value.type(), type, mode, context.semantics());
        if (function.kernel() == Kernel.IDENTITY && value instanceof Expr.Literal(Value constant)) {
            return new Expr.Literal(new Value(type, constant.content()));
        }
        var cast =
                new Expr.Call(
                        Expr.Call.CAST,
                        new CastVariant(mode, context.semantics()),
                        function,
                        List.of(value),
                        context.locate(span));

        return fold(cast);
    }

    /// The values, all cast to the one type that holds them.
    public List<Expr> unify(List<Expr> values, String what, Span span) {
        Type type = commonType(values, what, span);
        return Exprs.map(values, value -> cast(value, type, span));
    }

    /// A text literal among dates, times, UUIDs or addresses is read as one of them.
    public Type commonType(List<Expr> values, String what, Span span) {
        boolean readsText =
                values.stream()
                        .map(Expr::type)
                        .anyMatch(type ->
                                Coercion.isTemporal(type)
                                        || type == UuidType.UUID
                                        || type instanceof AddressType);
        Type common = SimpleType.NULL;
        for (Expr value : values) {
            if (!(readsText
                    && isTextLiteral(value)
                    && !context.dialect().convertsTextImplicitly())) {
                Type soFar = common;
                common =
                        Coercion.branchType(soFar, value.type(), context.dialect())
                                .orElseThrow(() ->
                                        SqlError.at(
                                                        span,
                                                        ErrorCode.TYPE_MISMATCH,
                                                        "%s cannot mix %s and %s",
                                                        what,
                                                        soFar,
                                                        value.type())
                                                .withHint("add a CAST"));
            }
        }
        return common;
    }

    /// `value` as something that is true, false or NULL.
    public Expr condition(Expr value, Span span) {
        boolean converts =
                context.dialect() == Dialect.HIVE
                        && (value.type().isNumeric() || value.type() instanceof TextType);
        return converts ? cast(value, SimpleType.BOOLEAN, span) : branchCondition(value, span);
    }

    /// The same for a branch of CASE, where Hive converts nothing.
    Expr branchCondition(Expr value, Span span) {
        if (value instanceof Expr.Call call
                && call.name().equals(Expr.Call.CAST)
                && context.dialect().truthIsANumber()
                && call.type().isNumeric()
                && call.arguments().getFirst().type() == SimpleType.BOOLEAN) {
            return call.arguments().getFirst();
        }
        boolean converts =
                value.type() == SimpleType.NULL
                        || (context.dialect().truthIsANumber() && value.type().isNumeric());
        if (value.type() != SimpleType.BOOLEAN && !converts) {
            throw SqlError.at(
                    span,
                    ErrorCode.TYPE_MISMATCH,
                    "a condition must be BOOLEAN, and this is %s",
                    value.type());
        }
        return cast(value, SimpleType.BOOLEAN, span);
    }

    /// The outcome of a test, as the dialect gives it to the user.
    Expr truth(Expr test, Span span) {
        Expr folded = ConstantFolder.fold(test);
        return context.dialect().truthIsANumber()
                ? cast(folded, IntegerType.UTINYINT, span)
                : folded;
    }

    public static Expr orDefault(Expr value) {
        Type type = value.type();
        return type == SimpleType.NULL
                ? value
                : new Expr.Coalesce(
                        List.of(value, new Expr.Literal(new Value(type, type.defaultValue()))));
    }

    /// `value`, which raises an error with this message wherever it is NULL.
    public Expr notNull(Expr value, String message, Span span) {
        if (!value.nullable()) {
            return value;
        }
        Kernel check =
                (arguments, _) -> {
                    if (Vectors.nullsOf(arguments.getFirst()).any()) {
                        throw SqlError.of(ErrorCode.NULL_NOT_ALLOWED, "%s", message);
                    }
                    return arguments.getFirst();
                };
        ScalarFunction function =
                ScalarFunction.of(List.of(value.type()), value.type(), check)
                        .with(ScalarFunction.NullRule.NEVER);
        return new Expr.Call(
                Expr.Call.NOT_NULL, message, function, List.of(value), context.locate(span));
    }

    /// `value` with a type that admits NULL, which decides what an outer join fills in and what an
    /// aggregate of no rows gives in ClickHouse.
    public Expr nullable(Expr value, Span span) {
        if (value.nullable()) {
            return value;
        }
        ScalarFunction function =
                ScalarFunction.of(List.of(value.type()), value.type(), Kernel.IDENTITY)
                        .with(ScalarFunction.NullRule.PROPAGATES_OR_GIVES);
        return new Expr.Call("to_nullable", "", function, List.of(value), context.locate(span));
    }

    /// The value of an expression that `what` needs to be a constant.
    public static Value constant(Expr value, String what, Span span) {
        if (!Exprs.columns(value).isEmpty() || !Exprs.isDeterministic(value)) {
            throw SqlError.at(span, ErrorCode.INVALID_ARGUMENT, "%s must be a constant", what);
        }
        return Evaluator.constant(value);
    }

    public long integerConstant(Expr value, String what, Span span) {
        boolean whole =
                value.type() instanceof IntegerType
                        || (value.type() instanceof DecimalType decimal && decimal.scale() == 0);
        Value constant =
                whole
                        ? constant(
                                cast(value, IntegerType.BIGINT, Casts.Mode.STRICT, span),
                                what,
                                span)
                        : Value.NULL;
        if (constant.isNull()) {
            throw SqlError.at(span, ErrorCode.INVALID_ARGUMENT, "%s must be an integer", what);
        }
        return constant.asLong();
    }

    public long countConstant(Expr value, String what, Span span) {
        long count = integerConstant(value, what, span);
        if (count < 0) {
            throw SqlError.at(span, ErrorCode.INVALID_ARGUMENT, "%s cannot be negative", what);
        }
        return count;
    }

    /// A literal would not say that the expression's type is nullable, so such folding is left to
    /// the optimizer.
    static Expr fold(Expr expr) {
        Expr folded = ConstantFolder.fold(expr);
        return folded.nullable() == expr.nullable() ? folded : expr;
    }

    static boolean isTextLiteral(Expr value) {
        return value instanceof Expr.Literal && value.type() instanceof TextType;
    }

    private List<Expr> castAll(List<Expr> arguments, List<Type> types, Span span) {
        return IntStream.range(0, arguments.size())
                .mapToObj(index -> cast(arguments.get(index), types.get(index), span))
                .toList();
    }

    private CallSite siteOf(String name, List<Expr> arguments, int lambdaIndex) {
        List<CallSite.Argument> described = new ArrayList<>();
        for (Expr argument : arguments) {
            Optional<Value> constant =
                    ConstantFolder.foldAll(argument) instanceof Expr.Literal(Value value)
                            ? Optional.of(value)
                            : Optional.empty();
            described.add(
                    new CallSite.Argument(
                            argument.type(),
                            argument.nullable(),
                            constant,
                            described.size() == lambdaIndex));
        }
        return new CallSite(
                name.toLowerCase(Locale.ROOT), described, context.semantics(), context.now());
    }
}
