package dev.tarn.jdbc.result;

import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.ValueText;
import dev.tarn.jdbc.base.Failures;
import dev.tarn.jdbc.value.Numbers;
import dev.tarn.jdbc.value.SqlTimes;
import dev.tarn.type.Field;
import dev.tarn.type.FloatType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.DoubleVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.VectorBuilder;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The getters of a result set. Integers and doubles come straight from their vectors, and all else
/// through [JavaObjects].
public final class TarnResultSet extends CursorResultSet {
    private final Semantics semantics;
    private final List<Class<?>> usualClasses;
    private boolean wasNull;

    public TarnResultSet(List<Field> fields, Semantics semantics, RowSource source, long maxRows) {
        super(fields, source, maxRows);
        this.semantics = semantics;
        usualClasses =
                fields.stream()
                        .<Class<?>>map(field -> JavaObjects.usualClassOf(field.type()))
                        .toList();
    }

    /// Rows that are already known, with their cells boxed as in [Value].
    public static ResultSet of(
            List<Field> fields, List<List<@Nullable Object>> rows, Semantics semantics) {
        List<FlatVector> columns = new ArrayList<>();
        for (Field field : fields) {
            VectorBuilder column = VectorBuilder.of(field.type(), rows.size());
            rows.forEach(row -> column.appendBoxed(row.get(columns.size())));
            columns.add(column.build());
        }
        Iterator<Batch> batches =
                Stream.of(Batch.of(rows.size(), columns))
                        .filter(batch -> batch.rowCount() > 0)
                        .iterator();
        RowSource source = () -> batches.hasNext() ? Optional.of(batches.next()) : Optional.empty();
        return new TarnResultSet(fields, semantics, source, Long.MAX_VALUE);
    }

    @Override
    public boolean wasNull() throws SQLException {
        checkOpen();
        return wasNull;
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        int index = locate(column);
        if (fields.get(index).type() == SimpleType.BOOLEAN
                && cursor.values(index) instanceof LongVector truths) {
            return !wasNull && truths.values()[cursor.place(index)] != 0;
        }
        return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return (byte) getInteger(column, "byte", Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return (short) getInteger(column, "short", Short.MIN_VALUE, Short.MAX_VALUE);
    }

    @Override
    public int getInt(int column) throws SQLException {
        return (int) getInteger(column, "int", Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    @Override
    public long getLong(int column) throws SQLException {
        return getInteger(column, "long", Long.MIN_VALUE, Long.MAX_VALUE);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        if (fields.get(locate(column)).type() == FloatType.FLOAT) {
            return (float) getDouble(column);
        }
        return Objects.requireNonNullElse(getObject(column, Float.class), 0f);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        int index = locate(column);
        if (cursor.values(index) instanceof DoubleVector doubles) {
            return wasNull ? 0 : doubles.values()[cursor.place(index)];
        }
        if (fields.get(index).type() instanceof IntegerType type && type.isSigned()) {
            return (double) getLong(column);
        }
        return Objects.requireNonNullElse(getObject(column, Double.class), 0.0);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return read(column, Numbers::toBigDecimal);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        return read(
                column,
                value ->
                        ValueText.of(
                                value.type(), Objects.requireNonNull(value.content()), semantics));
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return getDate(column, null);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        return read(column, value -> SqlTimes.toDate(value, calendar, semantics));
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return getTime(column, null);
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        return read(column, value -> SqlTimes.toTime(value, calendar, semantics));
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getTimestamp(column, null);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
            throws SQLException {
        return read(column, value -> SqlTimes.toTimestamp(value, calendar, semantics));
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable InputStream getAsciiStream(int column) throws SQLException {
        String text = getString(column);
        return text == null
                ? null
                : new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Reader getNCharacterStream(int column) throws SQLException {
        return getCharacterStream(column);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        int index = locate(column);
        return getObject(column, usualClasses.get(index));
    }

    @Override
    public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
        TarnArray.checkNoTypeMap(types);
        return getObject(column);
    }

    @Override
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == null) {
            throw Failures.misuse("the class to read is null");
        }
        return read(column, value -> JavaObjects.as(type, value, semantics));
    }

    private long getInteger(int column, String javaType, long min, long max) throws SQLException {
        int index = locate(column);
        if (fields.get(index).type() instanceof IntegerType type
                && cursor.values(index) instanceof LongVector integers) {
            long number = wasNull ? 0 : integers.values()[cursor.place(index)];
            if (number >= min && number <= max && (number >= 0 || type.isSigned())) {
                return number;
            }
        }
        return Objects.requireNonNullElse(
                read(column, value -> Numbers.toLong(value, javaType, min, max)), 0L);
    }

    private <T> @Nullable T read(int column, Function<Value, T> convert) throws SQLException {
        int index = locate(column);
        Field field = fields.get(index);
        try {
            Value value =
                    JavaObjects.unwrapped(
                            new Value(field.type(), cursor.values(index).get(cursor.place(index))));
            wasNull = value.isNull();
            return wasNull ? null : convert.apply(value);
        } catch (ArithmeticException | DateTimeException _) {
            throw Failures.of(
                    SqlError.of(
                            ErrorCode.OUT_OF_RANGE,
                            "column \"%s\": the value is out of Java's range",
                            field.name()));
        } catch (RuntimeException | Error e) {
            throw Failures.of(SqlError.from(e).within("column \"" + field.name() + "\""));
        }
    }

    /// Checks that the cell can be read, notes whether it is NULL, and gives its column's index.
    private int locate(int column) throws SQLException {
        checkOpen();
        int index = Failures.indexOf("column", column, fields.size());
        if (!cursor.isOnRow()) {
            throw Failures.misuse(
                    "the result set is not on a row: read it only after next() gave true");
        }
        wasNull = cursor.values(index).isNull(cursor.place(index));
        return index;
    }
}
