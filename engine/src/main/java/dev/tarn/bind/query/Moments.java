package dev.tarn.bind.query;

import dev.tarn.bind.scope.Environment;
import dev.tarn.bind.value.Comparisons;
import dev.tarn.bind.value.Typing;
import dev.tarn.catalog.StoredColumn;
import dev.tarn.catalog.TableLayout;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.function.cast.Casts;
import dev.tarn.storage.scan.Reading;
import dev.tarn.storage.table.Versions;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.type.Coercion;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.ConstantVector;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/// Binds what follows AS OF.
public record Moments(QueryBinder queries, Environment environment) {
    public Instant instant(Expression syntax) {
        Expr value = constant(syntax, "FOR SYSTEM_TIME AS OF");
        if (!Coercion.isTemporal(value.type()) && !(value.type() instanceof TextType)) {
            throw SqlError.at(
                    syntax.span(),
                    ErrorCode.TYPE_MISMATCH,
                    "SYSTEM_TIME needs a timestamp, and this is %s",
                    value.type());
        }
        var type =
                new TimestampType(
                        TimestampType.MICROSECOND_PRECISION,
                        Optional.of(queries.context().semantics().timeZone()));
        long micros =
                Evaluator.constant(typing().cast(value, type, Casts.Mode.STRICT, syntax.span()))
                        .asLong();
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    /// The reading at the greatest version that a table can hold and that is at most the value of
    /// `syntax`, if there is one.
    Optional<Reading> version(Expression syntax, TableLayout layout) {
        Expr value = constant(syntax, "FOR VERSION AS OF");
        Span span = syntax.span();
        Optional<StoredColumn> column = layout.column(layout.version());
        if (column.isEmpty() && !value.type().isNumeric()) {
            throw SqlError.at(
                            span,
                            ErrorCode.TYPE_MISMATCH,
                            "the table has no version column, so its versions are commit numbers")
                    .withHint("FOR SYSTEM_TIME AS OF takes a time");
        }
        Type type = column.map(StoredColumn::type).orElse(IntegerType.BIGINT);
        return floor(value, type, span)
                .map(version ->
                        column.isPresent()
                                ? new Reading.AtVersion(version)
                                : new Reading.AtCommit(Math.max(0, version)));
    }

    private Optional<Long> floor(Expr value, Type type, Span span) {
        // This also refuses a value that does not compare with the versions.
        boolean isPositive =
                isLess(new Expr.Literal(new Value(type, type.defaultValue())), value, span);
        try {
            // Not STRICT, which would take a fraction for a number that is out of range.
            Value near = Evaluator.constant(typing().cast(value, type, span));
            long ordered = Versions.ordered(type, ConstantVector.of(near, 1))[0];
            if (!isLess(value, new Expr.Literal(near), span)) {
                return Optional.of(ordered);
            }
            return ordered == Long.MIN_VALUE ? Optional.empty() : Optional.of(ordered - 1);
        } catch (SqlError error) {
            if (error.code() != ErrorCode.OUT_OF_RANGE) {
                throw error;
            }
            return isPositive ? Optional.of(Long.MAX_VALUE) : Optional.empty();
        }
    }

    private boolean isLess(Expr left, Expr right, Span span) {
        return Evaluator.constant(
                                new Comparisons(typing())
                                        .compare(Comparison.LESS, left, right, span))
                        .asLong()
                != 0;
    }

    private Expr constant(Expression syntax, String clause) {
        Expr bound;
        try {
            bound = queries.bindAlone(syntax, clause, environment);
        } catch (SqlError error) {
            throw error.code() == ErrorCode.UNKNOWN_COLUMN
                    ? SqlError.unsupported(
                                    "a column after "
                                            + clause
                                            + " that is not of the left side of a join")
                            .movedTo(syntax.span())
                    : error;
        }
        Value value = Typing.constant(bound, clause, syntax.span());
        if (value.isNull()) {
            throw SqlError.at(
                    syntax.span(), ErrorCode.INVALID_ARGUMENT, "%s cannot be NULL", clause);
        }
        return new Expr.Literal(value);
    }

    /// In the dialect whose casts neither wrap nor give NULL.
    private Typing typing() {
        return new Typing(queries.context().inOwnDialect());
    }
}
