package dev.tarn.bind.table;

import dev.tarn.bind.query.StoredExpressions;
import dev.tarn.bind.scope.Context;
import dev.tarn.catalog.ConnectorDesign;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.catalog.TableColumn;
import dev.tarn.dialect.Dialect;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.StreamCall;
import dev.tarn.syntax.tree.AlterAction;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.TableClauses;
import dev.tarn.type.Field;
import dev.tarn.type.TimestampType;
import java.util.List;

/// Binds the primary key and the watermark of a table that Tarn does not store.
record ConnectorKeys(Context context, String table, List<TableColumn> columns) {
    private static final int MILLISECOND_DIGITS = 3;

    List<String> primaryKey(List<Expression> key) {
        List<Name> names = ColumnList.namesAmong(key);
        if (names.size() < key.size() || !names.stream().allMatch(this::isStored)) {
            throw SqlError.at(
                    key.getFirst().span(),
                    ErrorCode.INVALID_STATEMENT,
                    "this PRIMARY KEY must be of columns that are not computed");
        }
        return names.stream().map(name -> column(name).name()).toList();
    }

    ConnectorDesign.Watermark watermark(TableClauses.Watermark syntax) {
        TableColumn column = column(syntax.column());
        if (!(column.field().type() instanceof TimestampType own)) {
            throw SqlError.at(
                    syntax.column().span(),
                    ErrorCode.TYPE_MISMATCH,
                    "a WATERMARK is for a timestamp, and this is %s",
                    column.field().type());
        }
        StoredSql value = Written.of(syntax.value(), context).sql();
        Span span = syntax.value().span();
        var expressions = new StoredExpressions(context, columns);
        Expr mark = expressions.bind(value, this::anyValueOf, span);
        if (column.computed().isPresent()
                && Exprs.anyMatch(
                        expressions.compute(column, this::anyValueOf, span),
                        ConnectorKeys::isProcessingTime)) {
            throw SqlError.at(
                    syntax.column().span(),
                    ErrorCode.INVALID_STATEMENT,
                    "processing time takes no WATERMARK");
        }
        if (!(mark.type() instanceof TimestampType type)) {
            throw SqlError.at(
                    span,
                    ErrorCode.TYPE_MISMATCH,
                    "a WATERMARK is a timestamp, and this is %s",
                    mark.type());
        }
        if (context.dialect() == Dialect.FLINK
                && (Math.max(own.precision(), type.precision()) > MILLISECOND_DIGITS
                        || own.zone().isPresent() != type.zone().isPresent())) {
            throw SqlError.at(
                    span,
                    ErrorCode.TYPE_MISMATCH,
                    "a WATERMARK and its column must be both TIMESTAMP or both TIMESTAMP_LTZ, with"
                            + " a precision of at most 3");
        }
        return new ConnectorDesign.Watermark(column.name(), value);
    }

    /// Gives the draft another key, whose columns then take no NULL.
    void apply(AlterAction.SetKey set, Draft draft) {
        check("PRIMARY KEY", draft, !draft.primaryKey.isEmpty(), set.replaces(), set.span());
        draft.primaryKey = primaryKey(set.key());
        draft.columns.replaceAll(column ->
                draft.primaryKey.contains(column.name())
                        ? column.withField(new Field(column.name(), column.field().type(), false))
                        : column);
    }

    void apply(AlterAction.SetWatermark set, Draft draft) {
        check("WATERMARK", draft, draft.watermark.isPresent(), set.replaces(), set.span());
        draft.watermark = set.watermark().map(this::watermark);
    }

    private void check(String what, Draft draft, boolean exists, boolean replaces, Span span) {
        if (draft.before instanceof Relation.StoredTable) {
            throw SqlError.unsupported("changing the " + what + " of a stored table").movedTo(span);
        }
        if (exists && !replaces) {
            throw SqlError.at(span, ErrorCode.ALREADY_EXISTS, "%s already has a %s", table, what)
                    .withHint("use MODIFY");
        }
        if (!exists && replaces) {
            throw SqlError.at(span, ErrorCode.UNKNOWN_OBJECT, "%s has no %s", table, what);
        }
    }

    private Expr anyValueOf(TableColumn column) {
        Field field = column.field();
        return context.ids().create(field.name(), field.type(), field.nullable()).ref();
    }

    private static boolean isProcessingTime(Expr value) {
        return value instanceof Expr.Call call && call.name().equals(StreamCall.PROCESSING_TIME);
    }

    private boolean isStored(Name name) {
        return column(name).isStored();
    }

    private TableColumn column(Name name) {
        return TableBinder.columnNamed(name, columns, table, context.dialect());
    }
}
