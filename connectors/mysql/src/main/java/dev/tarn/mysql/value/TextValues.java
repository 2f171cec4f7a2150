package dev.tarn.mysql.value;

import dev.tarn.mysql.schema.Charsets;
import dev.tarn.mysql.schema.Column;
import dev.tarn.mysql.schema.ColumnType;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.type.Bytes;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/// Values as a query gives them, in a session at UTC that converts no characters.
public final class TextValues {
    private static final int DATE_LENGTH = "2000-01-01".length();
    private static final int MICRO_DIGITS = 6;

    private TextValues() {}

    /// What to select for a column.
    public static String expression(Column column) {
        String name = TableId.quoted(column.name());
        return switch (column.type().kind()) {
            // The text of a FLOAT has only six digits.
            case FLOAT, DOUBLE -> name + " * 1e0";
            case BIT, YEAR -> name + " + 0";
            default -> name;
        };
    }

    public static @Nullable Object read(Bytes cell, ColumnType type) {
        return switch (type.kind()) {
            case INTEGER, BIT, YEAR ->
                    cell.at(0) == '-'
                            ? Long.parseLong(cell.toString())
                            : Long.parseUnsignedLong(cell.toString());
            case DECIMAL -> Contents.decimal(new BigDecimal(cell.toString()), type);
            case FLOAT -> (double) (float) Double.parseDouble(cell.toString());
            case DOUBLE -> Double.parseDouble(cell.toString());
            case DATE -> date(cell.toString());
            case TIME -> time(cell.toString());
            case DATETIME, TIMESTAMP -> {
                String text = cell.toString();
                yield Contents.dateTime(date(text), time(text.substring(DATE_LENGTH + 1)));
            }
            case CHAR, VARCHAR, TEXT, ENUM, SET -> Charsets.toUtf8(cell, type.charset());
            case JSON, UUID, BINARY, VARBINARY, BLOB, GEOMETRY, UNKNOWN -> cell;
        };
    }

    /// The value of a column's default.
    public static @Nullable Object ofLiteral(String text, ColumnType type) {
        return type.charset().isEmpty() ? read(Bytes.of(text), type) : Bytes.of(text);
    }

    private static @Nullable Long date(String text) {
        return Contents.date(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10));
    }

    private static long time(String text) {
        if (text.startsWith("-")) {
            return -time(text.substring(1));
        }
        int colon = text.indexOf(':');
        int point = colon + ":00:00".length();
        String fraction = text.substring(Math.min(point + 1, text.length())) + "000000";
        return Contents.time(
                number(text, 0, colon),
                number(text, colon + 1, colon + 3),
                number(text, colon + 4, point),
                number(fraction, 0, MICRO_DIGITS));
    }

    private static int number(String text, int from, int to) {
        return Integer.parseInt(text, from, to, 10);
    }
}
