package dev.tarn.connector.text.csv.value;

import dev.tarn.connector.text.csv.syntax.CsvSyntax;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.function.cast.content.Decimals;
import dev.tarn.type.DecimalType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Layout;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.LongVectorBuilder;
import dev.tarn.vector.VectorBuilder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads a column's fields for as long as they are spelt in the one most usual way. Whatever else a
/// field holds, right or wrong, is left to the column's parser.
public sealed interface PlainFields {
    /// Appends the values from row `first` on, and gives the row at which it stopped.
    int append(FieldGrid grid, int column, int first, VectorBuilder out);

    static Optional<PlainFields> of(Type type, CsvSyntax syntax, CsvValues values) {
        byte[] nullText = syntax.nullText();
        boolean nullIsNoNumber =
                nullText.length == 0 || !Character.isDigit(nullText[nullText.length - 1]);
        return Optional.ofNullable(
                switch (type) {
                    case TextType _ when type.equals(TextType.VARCHAR) -> new Texts(syntax);
                    case SimpleType.DATE ->
                            nullIsNoNumber && values.dates().isEmpty() ? new Dates() : null;
                    case IntegerType _, DecimalType _ ->
                            nullIsNoNumber && values.numbers().isStandard()
                                    ? Numbers.of(type)
                                    : null;
                    default -> null;
                });
    }

    /// Text with no space at either end.
    record Texts(CsvSyntax syntax) implements PlainFields {
        @Override
        public int append(FieldGrid grid, int column, int first, VectorBuilder out) {
            byte[] bytes = grid.bytes();
            var texts = (BytesVectorBuilder) out;
            for (int row = first; row < grid.rowCount(); row++) {
                int from = grid.from(row, column);
                int to = grid.to(row, column);
                if (from == to
                        || syntax.isPadding(bytes[from])
                        || syntax.isPadding(bytes[to - 1])
                        || syntax.isNull(bytes, from, to)) {
                    return row;
                }
                texts.write(bytes, from, to - from);
                texts.endValue();
            }
            return grid.rowCount();
        }
    }

    /// Up to 16 digits and perhaps a minus, with all of the scale's digits after a point or none.
    record Numbers(int scale, long least, long greatest) implements PlainFields {
        private static @Nullable Numbers of(Type type) {
            return type.layout() != Layout.LONG || type == IntegerType.UBIGINT
                    ? null
                    : new Numbers(
                            Decimals.scaleOf(type),
                            Decimals.least(type).longValueExact(),
                            Decimals.greatest(type).longValueExact());
        }

        @Override
        public int append(FieldGrid grid, int column, int first, VectorBuilder out) {
            byte[] bytes = grid.bytes();
            var numbers = (LongVectorBuilder) out;
            long unit = Decimals.powerOfTen(scale);
            for (int row = first; row < grid.rowCount(); row++) {
                int from = grid.from(row, column);
                int to = grid.to(row, column);
                boolean isNegative = from < to && bytes[from] == '-';
                int start = isNegative ? from + 1 : from;
                int point = to - scale - 1;
                boolean hasFraction = scale > 0 && point > start && bytes[point] == '.';
                int wholeEnd = hasFraction ? point : to;
                long whole = Digits.parse(bytes, start, wholeEnd);
                long fraction = hasFraction ? Digits.parse(bytes, point + 1, to) : 0;
                long value = isNegative ? -(whole * unit + fraction) : whole * unit + fraction;
                if ((whole | fraction) < 0
                        || wholeEnd - start + scale > DecimalType.MAX_LONG_PRECISION
                        || value < least
                        || value > greatest) {
                    return row;
                }
                numbers.append(value);
            }
            return grid.rowCount();
        }
    }

    /// `2024-03-05`.
    record Dates() implements PlainFields {
        private static final int LENGTH = 10;

        @Override
        public int append(FieldGrid grid, int column, int first, VectorBuilder out) {
            byte[] bytes = grid.bytes();
            var days = (LongVectorBuilder) out;
            for (int row = first; row < grid.rowCount(); row++) {
                int from = grid.from(row, column);
                if (grid.to(row, column) - from != LENGTH
                        || bytes[from + 4] != '-'
                        || bytes[from + 7] != '-') {
                    return row;
                }
                int year = (int) Digits.parse(bytes, from, from + 4);
                int month = (int) Digits.parse(bytes, from + 5, from + 7);
                int day = (int) Digits.parse(bytes, from + 8, from + LENGTH);
                if (year < 1 || month < 1 || month > 12 || day < 1 || day > shortestLength(month)) {
                    return row;
                }
                days.append(epochDay(year, month, day));
            }
            return grid.rowCount();
        }

        /// The constant has two bits for each month, which are its days past the 28th.
        private static int shortestLength(int month) {
            return 28 + ((0b11_10_11_10_11_11_10_11_10_11_00_11_00 >>> (2 * month)) & 3);
        }

        /// Counts years from March, so that no step branches (Hinnant, "Date Algorithms").
        private static long epochDay(int year, int month, int day) {
            int isEarly = (month - 3) >>> 31;
            int years = year - isEarly;
            int dayOfYear = (153 * (month - 3 + 12 * isEarly) + 2) / 5 + day - 1;
            return 365L * years + years / 4 - years / 100 + years / 400 + dayOfYear - 719_468;
        }
    }
}
