package dev.tarn.jdbc.result;

import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.ValueText;
import dev.tarn.jdbc.value.JdbcType;
import dev.tarn.jdbc.value.Numbers;
import dev.tarn.jdbc.value.SqlTimes;
import dev.tarn.jdbc.value.Times;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Bytes;
import dev.tarn.type.IntervalType;
import dev.tarn.type.MapType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import dev.tarn.type.UuidType;
import dev.tarn.type.Value;
import dev.tarn.type.ValueCodec;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Gives values as the objects of `getObject`.
final class JavaObjects {
    private JavaObjects() {}

    /// The value itself or, if it is an ANY, the one inside it.
    static Value unwrapped(Value value) {
        return value.type() == SimpleType.ANY && value.content() instanceof Bytes any
                ? unwrapped(ValueCodec.fromAny(any))
                : value;
    }

    /// An object of the class that [JdbcType] names.
    static @Nullable Object of(Value wrapped, Semantics semantics) {
        Value value = unwrapped(wrapped);
        if (value.isNull()) {
            return null;
        }
        return switch (value.type()) {
            case IntervalType interval ->
                    switch (interval) {
                        case MONTHS ->
                                Period.ofMonths(Math.toIntExact(value.asLong())).normalized();
                        case DAYS -> Period.ofDays(Math.toIntExact(value.asLong()));
                        case MICROSECONDS -> Duration.of(value.asLong(), ChronoUnit.MICROS);
                    };
            case ArrayType _ -> new TarnArray(value, semantics);
            case StructType _ -> new TarnStruct(value, semantics);
            case MapType type -> toMap(type, value, semantics);
            default -> as(JdbcType.of(value.type()).javaClass(), value, semantics);
        };
    }

    /// The class to ask [#as] for, to get what [#of] gives without looking at the type of each
    /// value.
    static Class<?> usualClassOf(Type type) {
        return switch (type) {
            case IntervalType _, ArrayType _, StructType _, MapType _ -> Object.class;
            default -> JdbcType.of(type).javaClass();
        };
    }

    /// @param value not NULL, and not an ANY
    static <T> T as(Class<T> wanted, Value value, Semantics semantics) {
        return wanted.cast(convert(wanted, value, semantics));
    }

    static List<? extends @Nullable Object> partsOf(Value nested) {
        return (List<?>) Objects.requireNonNull(nested.content());
    }

    private static Object convert(Class<?> wanted, Value value, Semantics semantics) {
        return switch (wanted.getTypeName()) {
            case "java.lang.String" ->
                    ValueText.of(value.type(), Objects.requireNonNull(value.content()), semantics);
            case "java.lang.Boolean" -> Numbers.toBoolean(value);
            case "java.lang.Byte" ->
                    (byte) Numbers.toLong(value, "byte", Byte.MIN_VALUE, Byte.MAX_VALUE);
            case "java.lang.Short" ->
                    (short) Numbers.toLong(value, "short", Short.MIN_VALUE, Short.MAX_VALUE);
            case "java.lang.Integer" ->
                    (int) Numbers.toLong(value, "int", Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "java.lang.Long" -> Numbers.toLong(value, "long", Long.MIN_VALUE, Long.MAX_VALUE);
            case "java.lang.Float" -> Numbers.toFloat(value);
            case "java.lang.Double" -> Numbers.toDouble(value);
            case "java.math.BigInteger" -> Numbers.toBigInteger(value);
            case "java.math.BigDecimal" -> Numbers.toBigDecimal(value);
            case "java.time.LocalDate" -> Times.toLocalDateTime(value, semantics).toLocalDate();
            case "java.time.LocalTime" -> Times.toLocalTime(value, semantics);
            case "java.time.LocalDateTime" -> Times.toLocalDateTime(value, semantics);
            case "java.time.Instant" -> Times.toZonedDateTime(value, semantics).toInstant();
            case "java.time.OffsetDateTime" ->
                    Times.toZonedDateTime(value, semantics).toOffsetDateTime();
            case "java.time.ZonedDateTime" -> Times.toZonedDateTime(value, semantics);
            case "java.sql.Date" -> SqlTimes.toDate(value, null, semantics);
            case "java.sql.Time" -> SqlTimes.toTime(value, null, semantics);
            case "java.sql.Timestamp" -> SqlTimes.toTimestamp(value, null, semantics);
            case "java.util.UUID" -> toUuid(value);
            case "byte[]" -> bytesOf(value, "bytes").toArray();
            default -> toOther(wanted, value, semantics);
        };
    }

    private static Object toOther(Class<?> wanted, Value value, Semantics semantics) {
        Object object = of(value, semantics);
        if (object instanceof TarnArray array && wanted == List.class) {
            return Arrays.asList(array.elements(Object.class));
        }
        if (object instanceof TarnArray array && Object[].class.isAssignableFrom(wanted)) {
            return array.elements(wanted.getComponentType());
        }
        if (object == null || !wanted.isInstance(object)) {
            throw Numbers.unreadable(value.type(), wanted.getTypeName());
        }
        return object;
    }

    private static Bytes bytesOf(Value value, String wanted) {
        if (value.content() instanceof Bytes bytes) {
            return bytes;
        }
        throw Numbers.unreadable(value.type(), wanted);
    }

    private static UUID toUuid(Value value) {
        if (value.type() == UuidType.UUID) {
            return UuidType.toJava(Objects.requireNonNull(value.content()));
        }
        String text = bytesOf(value, "a UUID").toString();
        // UUID.fromString would take groups that are too long, and drop their first digits.
        if (!text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            throw SqlError.of(ErrorCode.INVALID_CAST, "\"%s\" is not a UUID", text);
        }
        return UUID.fromString(text);
    }

    private static Object toMap(MapType type, Value value, Semantics semantics) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object content : partsOf(value)) {
            List<? extends @Nullable Object> entry = partsOf(new Value(type.entry(), content));
            Object key = of(new Value(type.key(), entry.get(0)), semantics);
            if (map.containsKey(key)) {
                throw SqlError.of(
                                ErrorCode.INVALID_CAST,
                                "a Java map cannot hold the key %s twice",
                                key)
                        .withHint("read it with getString");
            }
            map.put(key, of(new Value(type.value(), entry.get(1)), semantics));
        }
        return map;
    }
}
