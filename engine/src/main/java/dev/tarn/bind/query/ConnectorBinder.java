package dev.tarn.bind.query;

import dev.tarn.bind.query.rows.From;
import dev.tarn.bind.scope.Context;
import dev.tarn.bind.value.Typing;
import dev.tarn.catalog.ConnectorDesign;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableColumn;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.error.Span;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.Plan;
import dev.tarn.plan.StreamCall;
import dev.tarn.type.Field;
import dev.tarn.type.Layout;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/// Binds a connector table in FROM, with its key and its watermark.
record ConnectorBinder(Context context, Relation.ConnectorTable table, Span span) {
    From bind() {
        TableSource rows = Connectors.source(table, context.tables().folder(), context.semantics());
        List<Integer> key = table.design().primaryKey().stream().map(names()::indexOf).toList();
        Optional<DeclaredSource.EventTime> time =
                table.design().watermark().flatMap(watermark -> eventTime(watermark, rows));
        Plan.Scan scan = Plan.Scan.of(new DeclaredSource(rows, table, key, time), context.ids());
        DeclaredColumns columns =
                DeclaredColumns.over(context, table, scan, reader(scan.outputs()::get), span);
        if (time.isEmpty() || time.get().field().isPresent()) {
            return columns.toFrom(List.of());
        }
        Column computed =
                Objects.requireNonNull(
                        columns.byName().get(table.design().watermark().orElseThrow().column()));
        List<Assignment> marked =
                ((Plan.Project) columns.plan())
                        .assignments().stream()
                                .map(each ->
                                        each.column().equals(computed)
                                                ? each.map(value ->
                                                        StreamCall.EVENT_TIME.of(
                                                                List.of(value), span))
                                                : each)
                                .toList();
        return new DeclaredColumns(table, new Plan.Project(scan, marked), columns.byName())
                .toFrom(List.of());
    }

    /// None for a time in nanoseconds, which a watermark cannot count.
    private Optional<DeclaredSource.EventTime> eventTime(
            ConnectorDesign.Watermark watermark, TableSource rows) {
        TableColumn column =
                table.columns().stream()
                        .filter(each -> each.name().equals(watermark.column()))
                        .findFirst()
                        .orElseThrow();
        if (column.field().type().layout() != Layout.LONG) {
            return Optional.empty();
        }
        Function<TableColumn, Expr> row =
                reader(position -> DeclaredSource.columnAt(rows, position));
        var expressions = new StoredExpressions(context, table.columns());
        Expr value =
                column.isStored() || column.isMetadata()
                        ? row.apply(column)
                        : expressions.compute(column, row, span);
        Expr mark =
                new Typing(context.enter(watermark.value(), span))
                        .cast(expressions.bind(watermark.value(), row, span), value.type(), span);
        return Optional.of(
                new DeclaredSource.EventTime(
                        value,
                        mark,
                        column.isStored()
                                ? OptionalInt.of(names().indexOf(column.name()))
                                : OptionalInt.empty()));
    }

    private Function<TableColumn, Expr> reader(IntFunction<Column> fields) {
        List<String> names = names();
        return column -> {
            Expr value = fields.apply(names.indexOf(column.name())).ref();
            return column.isMetadata()
                    ? new Typing(context).cast(value, column.field().type(), span)
                    : value;
        };
    }

    /// Those of the source's fields.
    private List<String> names() {
        return Stream.concat(
                        table.storedFields().stream().map(Field::name),
                        table.metadataColumns().stream().map(TableColumn::name))
                .toList();
    }
}
