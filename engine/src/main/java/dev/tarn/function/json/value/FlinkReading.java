package dev.tarn.function.json.value;

import dev.tarn.dialect.Semantics;
import dev.tarn.function.cast.content.Decimals;
import dev.tarn.function.cast.content.Moments;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.type.ArrayType;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.FloatType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.MapType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimeType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Set;

/// The rules of Flink's `json` format.
public final class FlinkReading extends Reading {
    private static final Printer WITH_DECIMALS =
            new Printer(
                    Printer.Keys.DISTINCT,
                    numeral -> numeral.exact().stripTrailingZeros().toString(),
                    false);

    /// As long as a number may be outside quotes.
    private static final int LONGEST_NUMBER = 1_000;

    private final FlinkTimes times;
    private final Printer nested;
    private final Printer scalars;

    /// @param row the type of a whole row. If it has a decimal anywhere, Flink takes all fractions
    ///   for decimals, which shows when an array or an object is read as text.
    /// @param respellsFractions whether that also shows when a fraction itself is read as text
    public FlinkReading(
            Semantics semantics,
            Type row,
            FlinkTimes times,
            boolean needsAllKeys,
            boolean respellsFractions) {
        super(semantics, needsAllKeys ? Set.of(Rule.REFUSE_MISSING_KEYS) : Set.of());
        this.times = times;
        nested = hasDecimal(row) ? WITH_DECIMALS : Printer.HIVE;
        scalars = respellsFractions ? nested : Printer.AS_WRITTEN;
    }

    @Override
    protected Leaf leaf(Type type) {
        if (type instanceof TextType) {
            return (value, out) ->
                    appendPresent(
                            Bytes.of((value.isScalar() ? scalars : nested).unquoted(value)), out);
        }
        Leaf scalar = catching(scalar(type));
        return (value, out) -> value.isScalar() && scalar.append(value, out);
    }

    private Leaf scalar(Type type) {
        return switch (type) {
            case SimpleType.BOOLEAN ->
                    (value, out) -> append(Boolean.parseBoolean(text(value).trim()) ? 1 : 0, out);
            case IntegerType integer -> (value, out) -> appendInteger(integer, value, out);
            case FloatType.FLOAT ->
                    (value, out) -> append(FloatType.FLOAT, Float.parseFloat(text(value)), out);
            case FloatType.DOUBLE ->
                    (value, out) -> append(FloatType.DOUBLE, Double.parseDouble(text(value)), out);
            case DecimalType _ -> (value, out) -> appendDecimal(type, text(value), out);
            case BinaryType _ -> Reading::appendBase64;
            case SimpleType.DATE ->
                    (value, out) -> {
                        LocalDate date = LocalDate.parse(text(value));
                        return FlinkTimes.isHeld(date) && append(date.toEpochDay(), out);
                    };
            case TimeType(int precision) ->
                    (value, out) ->
                            append(
                                    Moments.cutNanos(
                                            precision, LocalTime.parse(text(value)).toNanoOfDay()),
                                    out);
            case TimestampType timestamp ->
                    (value, out) -> appendPresent(times.parse(timestamp, text(value)), out);
            default -> super.leaf(type);
        };
    }

    private static boolean appendInteger(IntegerType type, Json value, VectorBuilder out) {
        if (value instanceof Json.Numeral numeral && type.bits() >= Integer.SIZE) {
            return appendExact(type, numeral.exact(), RoundingMode.DOWN, out);
        }
        long number =
                value instanceof Json.Whole(long whole)
                        ? whole
                        : Long.parseLong(text(value).trim());
        return type.holds(number) && append(number, out);
    }

    /// A number that is too large is NULL, and no error.
    private static boolean appendDecimal(Type type, String text, VectorBuilder out) {
        if (text.length() > LONGEST_NUMBER) {
            return false;
        }
        out.appendBoxed(Decimals.contentOf(type, new BigDecimal(text), RoundingMode.HALF_UP));
        return true;
    }

    private static String text(Json value) {
        return Printer.AS_WRITTEN.unquoted(value);
    }

    private static boolean hasDecimal(Type type) {
        return switch (type) {
            case ArrayType array -> hasDecimal(array.element());
            case MapType map -> hasDecimal(map.value());
            case StructType struct ->
                    struct.fields().stream().anyMatch(field -> hasDecimal(field.type()));
            default -> type instanceof DecimalType;
        };
    }
}
