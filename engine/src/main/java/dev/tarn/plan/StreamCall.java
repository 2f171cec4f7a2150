package dev.tarn.plan;

import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.Kernel;
import dev.tarn.function.ScalarFunction;
import dev.tarn.function.window.Sessions;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import java.util.List;
import java.util.Locale;

/// Calls that tell the planner of a stream something. As calls, they stay in their places through
/// every rewrite, and keep the columns that they read from being pruned.
public enum StreamCall {
    /// Of the computed column that has its table's watermark. It gives its argument.
    EVENT_TIME,
    /// The watermark that a row met. Its argument is a time attribute.
    CURRENT_WATERMARK,
    /// In the condition of a temporal or lookup join: of the time, and a column of each side.
    AS_OF;

    /// The name of the call that makes a time attribute of processing time.
    public static final String PROCESSING_TIME = "proctime";

    private Type typeFor(Type time) {
        return switch (this) {
            case AS_OF -> SimpleType.BOOLEAN;
            case CURRENT_WATERMARK ->
                    time instanceof TimestampType own
                            ? new TimestampType(
                                    Math.max(own.precision(), TimeWindows.TIME.precision()),
                                    own.zone())
                            : time;
            case EVENT_TIME -> time;
        };
    }

    public Expr of(List<Expr> arguments, Span span) {
        Type type = typeFor(arguments.getFirst().type());
        Kernel kernel =
                (values, _) -> {
                    if (this == EVENT_TIME) {
                        return values.getFirst();
                    }
                    throw SqlError.unsupported(
                            this == AS_OF
                                    ? "a temporal join in this place"
                                    : "CURRENT_WATERMARK in this place");
                };
        ScalarFunction function =
                ScalarFunction.of(Exprs.typesOf(arguments), type, kernel)
                        .infallible()
                        .with(
                                this == EVENT_TIME
                                        ? ScalarFunction.NullRule.PROPAGATES
                                        : ScalarFunction.NullRule.UNKNOWN);
        return new Expr.Call(name().toLowerCase(Locale.ROOT), this, function, arguments, span);
    }

    public boolean is(Expr expr) {
        return expr instanceof Expr.Call call && call.variant() == this;
    }

    /// Whether a plan has something that only a dataflow can run.
    public static boolean needsDataflow(Plan plan) {
        return Plans.anyMatch(
                plan,
                node ->
                        (node instanceof Plan.Scan scan && scan.source().isStream())
                                || Plans.expressions(node).stream()
                                        .anyMatch(expr ->
                                                Exprs.anyMatch(
                                                        expr,
                                                        part ->
                                                                AS_OF.is(part)
                                                                        || CURRENT_WATERMARK.is(
                                                                                part)
                                                                        || (part
                                                                                        instanceof
                                                                                        Expr.Call
                                                                                                call
                                                                                && call.variant()
                                                                                        instanceof
                                                                                        Sessions))));
    }
}
