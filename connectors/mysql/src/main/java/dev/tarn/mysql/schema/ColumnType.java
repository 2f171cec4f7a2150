package dev.tarn.mysql.schema;

import dev.tarn.type.BinaryType;
import dev.tarn.type.DecimalType;
import dev.tarn.type.FloatType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.IntervalType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A type of MySQL's.
///
/// @param name in lower case, and no synonym
/// @param arguments the numbers in its brackets, or the members of an ENUM or a SET
/// @param charset empty unless it holds characters
public record ColumnType(
        String name, Kind kind, List<String> arguments, boolean isUnsigned, String charset) {
    private static final int DEFAULT_DIGITS = 10;

    /// The digits of a decimal, the bits of a BIT, or the length of a string.
    public int size() {
        return number(0, kind == Kind.DECIMAL ? DEFAULT_DIGITS : 1);
    }

    /// The digits after the point of a decimal, or of a second.
    public int scale() {
        return number(kind == Kind.DECIMAL ? 1 : 0, 0);
    }

    public int integerBytes() {
        return switch (name) {
            case "tinyint" -> 1;
            case "smallint" -> 2;
            case "mediumint" -> 3;
            case "int" -> 4;
            default -> 8;
        };
    }

    /// The type in Tarn that holds each of its values exactly.
    public Type toTarn(ZoneId zone) {
        return switch (kind) {
            case INTEGER ->
                    IntegerType.of(
                            integerBytes() == 3 ? Integer.SIZE : integerBytes() * Byte.SIZE,
                            !isUnsigned);
            case DECIMAL ->
                    size() <= DecimalType.MAX_PRECISION
                            ? new DecimalType(size(), scale())
                            : TextType.VARCHAR;
            case FLOAT -> FloatType.FLOAT;
            case DOUBLE -> FloatType.DOUBLE;
            case BIT -> size() == 1 ? SimpleType.BOOLEAN : IntegerType.UBIGINT;
            case YEAR -> IntegerType.SMALLINT;
            case DATE -> SimpleType.DATE;
            case TIME -> IntervalType.MICROSECONDS;
            case DATETIME -> new TimestampType(scale(), Optional.empty());
            case TIMESTAMP -> new TimestampType(scale(), Optional.of(zone));
            case CHAR, VARCHAR, TEXT, ENUM, SET, JSON, UUID -> TextType.VARCHAR;
            case BINARY, VARBINARY, BLOB, GEOMETRY, UNKNOWN -> BinaryType.VARBINARY;
        };
    }

    /// Whether a column that is changed from `old` to this keeps every value.
    boolean keepsValuesOf(ColumnType old) {
        if (!name.equals(old.name)
                || isUnsigned != old.isUnsigned
                || !charset.equals(old.charset)) {
            return false;
        }
        return switch (kind) {
            case INTEGER -> true;
            case CHAR, VARCHAR, VARBINARY -> size() >= old.size();
            case ENUM, SET -> Collections.indexOfSubList(arguments, old.arguments) == 0;
            default -> arguments.equals(old.arguments);
        };
    }

    String toSql() {
        Stream<String> written = arguments.stream().map(argument -> Words.quoted(argument, '\''));
        return name
                + (arguments.isEmpty() ? "" : written.collect(Collectors.joining(",", "(", ")")))
                + (isUnsigned ? " UNSIGNED" : "")
                + (charset.isEmpty() ? "" : " CHARSET " + charset);
    }

    private int number(int index, int otherwise) {
        return index < arguments.size() ? Integer.parseInt(arguments.get(index)) : otherwise;
    }
}
