package dev.tarn.storage.part;

import dev.tarn.connector.ScanRequest;
import dev.tarn.type.Bytes;
import dev.tarn.type.Int128;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Layout;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.key.Ordering;
import java.util.Objects;
import java.util.Optional;

/// Two values that enclose some others, NULL aside, in the order of [Ordering].
public record Bounds(Value min, Value max) {
    /// Longer text is cut, so that a footer stays small whatever the rows hold.
    private static final int MAX_TEXT_BYTES = 128;

    /// None if every value is NULL, or the type is nested.
    static Optional<Bounds> of(Type type, FlatVector vector) {
        if (isNested(type)) {
            return Optional.empty();
        }
        FlatVector values =
                vector.nulls().any()
                        ? vector.take(vector.nulls().otherRows(vector.size()))
                        : vector;
        if (values.size() == 0) {
            return Optional.empty();
        }
        Extremes rows = Extremes.of(Ordering.normalize(type, values));
        Object min = values.get(rows.leastRow());
        Object max = values.get(rows.greatestRow());
        if (min instanceof Bytes least && max instanceof Bytes greatest) {
            min = shortenDown(least);
            max = shortenUp(greatest);
        }
        return Optional.of(new Bounds(new Value(type, min), new Value(type, max)));
    }

    /// False only for bounds from a damaged footer.
    boolean areComparable() {
        return !min.isNull() && !max.isNull() && !isNested(min.type());
    }

    private static boolean isNested(Type type) {
        return type.layout() == Layout.LIST || type.layout() == Layout.STRUCT;
    }

    public Bounds union(Bounds other) {
        return new Bounds(
                compare(min, other.min) <= 0 ? min : other.min,
                compare(max, other.max) >= 0 ? max : other.max);
    }

    /// False only if no value within these bounds lies in `range`.
    boolean overlaps(ScanRequest.ColumnRange range) {
        return range.low().filter(this::liesAbove).isEmpty()
                && range.high().filter(this::liesBelow).isEmpty()
                && (range.members().isEmpty()
                        || range.members().stream()
                                .anyMatch(member -> !liesAbove(member) && !liesBelow(member)));
    }

    private boolean liesAbove(Value value) {
        return isComparable(value) && compare(max, value) < 0;
    }

    private boolean liesBelow(Value value) {
        return isComparable(value) && compare(min, value) > 0;
    }

    /// The content of a value of another type, such as a decimal of another scale, means something
    /// else.
    private boolean isComparable(Value limit) {
        return !limit.isNull()
                && (limit.type().equals(min.type())
                        || (limit.type() instanceof TextType && min.type() instanceof TextType));
    }

    private static int compare(Value left, Value right) {
        Object first = Objects.requireNonNull(left.content());
        Object second = Objects.requireNonNull(right.content());
        return switch (left.type().layout()) {
            case LONG ->
                    left.type() == IntegerType.UBIGINT
                            ? Long.compareUnsigned((Long) first, (Long) second)
                            : Long.compare((Long) first, (Long) second);
            case DOUBLE ->
                    Long.compare(
                            Ordering.ofDouble((Double) first), Ordering.ofDouble((Double) second));
            case WIDE -> Int128.unbox(first).compareTo(Int128.unbox(second));
            case BYTES -> ((Bytes) first).compareTo((Bytes) second);
            case LIST, STRUCT -> throw new IllegalStateException("nested values have no bounds");
        };
    }

    /// Copies, so that a bound does not keep its whole block alive.
    private static Bytes shortenDown(Bytes value) {
        return Bytes.of(value.slice(0, Math.min(value.length(), MAX_TEXT_BYTES)).toArray());
    }

    private static Bytes shortenUp(Bytes value) {
        if (value.length() > MAX_TEXT_BYTES) {
            for (int length = MAX_TEXT_BYTES; length > 0; length--) {
                if (value.at(length - 1) != (byte) 0xFF) {
                    byte[] prefix = value.slice(0, length).toArray();
                    prefix[length - 1]++;
                    return Bytes.of(prefix);
                }
            }
        }
        return Bytes.of(value.toArray());
    }
}
