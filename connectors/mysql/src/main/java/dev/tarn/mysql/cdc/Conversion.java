package dev.tarn.mysql.cdc;

import dev.tarn.connector.mirror.TableShape;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Names;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.expression.ColumnIds;
import dev.tarn.expression.Expr;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.function.cast.Casts;
import dev.tarn.type.Field;
import dev.tarn.type.IntervalType;
import dev.tarn.type.TimeType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/// Gives a table's rows the columns that a `mysql-cdc` table declares, which it finds by name.
final class Conversion {
    private static final long NANOS_PER_MICRO = 1000;

    private final List<Field> declared;
    private final Projection projection;
    private final BitSet times = new BitSet();

    Conversion(TableShape shape, List<Field> declared, ZoneId zone) {
        this.declared = declared;
        var ids = new ColumnIds();
        List<Column> layout =
                shape.fields().stream()
                        .map(field -> ids.create(field.name(), inZone(field.type(), zone), true))
                        .toList();
        Semantics semantics = Semantics.of(Dialect.TARN).withTimeZone(zone);
        List<Expr> values = new ArrayList<>();
        for (Field field : declared) {
            Column column = find(field, layout);
            if (column.type() instanceof IntervalType && field.type() instanceof TimeType) {
                times.set(values.size());
                values.add(column.ref());
            } else {
                values.add(cast(column, field.type(), semantics));
            }
        }
        projection = new Projection(values, layout);
    }

    Batch apply(Batch rows) {
        List<Vector> columns = new ArrayList<>(projection.apply(rows).columns());
        for (int index = 0; index < columns.size(); index++) {
            Field field = declared.get(index);
            if (!field.nullable() && Vectors.nullsOf(columns.get(index)).any()) {
                throw SqlError.of(
                        ErrorCode.NULL_NOT_ALLOWED, "the column \"%s\" has a NULL", field.name());
            }
            if (times.get(index)) {
                columns.set(index, timesOfDay((LongVector) columns.get(index).flatten(), field));
            }
        }
        return rows.withColumns(columns);
    }

    private static Column find(Field field, List<Column> layout) {
        return Names.find(field.name(), layout, Column::name, Dialect.TARN)
                .orElseThrow(() ->
                        SqlError.of(ErrorCode.UNKNOWN_COLUMN, "no column \"%s\"", field.name()));
    }

    private static Type inZone(Type type, ZoneId zone) {
        return type instanceof TimestampType time
                ? new TimestampType(time.precision(), time.zone().map(_ -> zone))
                : type;
    }

    private static Expr cast(Column column, Type type, Semantics semantics) {
        return column.type().equals(type)
                ? column.ref()
                : new Expr.Call(
                        Expr.Call.CAST,
                        type,
                        Casts.resolve(column.type(), type, Casts.Mode.CAST, semantics),
                        List.of(column.ref()),
                        new Span(0, 0));
    }

    private static Vector timesOfDay(LongVector lengths, Field field) {
        long unit =
                Math.powExact(
                        10L, TimestampType.MAX_PRECISION - ((TimeType) field.type()).precision());
        long[] nanos = lengths.values().clone();
        for (int row = 0; row < nanos.length; row++) {
            if (nanos[row] < 0 || nanos[row] >= IntervalType.MICROSECONDS_PER_DAY) {
                throw SqlError.of(
                                ErrorCode.OUT_OF_RANGE,
                                "the column \"%s\" has a TIME that is no time of day",
                                field.name())
                        .withHint("declare it as INTERVAL DAY TO SECOND");
            }
            nanos[row] = nanos[row] * NANOS_PER_MICRO / unit * unit;
        }
        return LongVector.of(nanos).withNulls(lengths.nulls());
    }
}
