package dev.tarn.connector.text.csv.value;

import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.function.cast.TextParser;
import dev.tarn.type.Bytes;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.VectorBuilder;
import java.util.Optional;

/// The options that say how a file spells its values.
///
/// @param trim whether spaces round unquoted text are dropped, if the user has said
public record CsvValues(
        Semantics semantics,
        Optional<Boolean> trim,
        NumberStyle numbers,
        Optional<TimePattern> dates,
        Optional<TimePattern> timestamps) {
    private static final int YEAR_DIGITS = 4;

    public static CsvValues of(Options options, Semantics semantics) {
        return new CsvValues(
                // A file means the same in every dialect.
                semantics.withDialect(Dialect.TARN),
                options.flag("trim"),
                NumberStyle.of(options),
                pattern(options, options.spelling("dateformat", "date_format")),
                pattern(options, options.spelling("timestampformat", "timestamp_format")));
    }

    private static Optional<TimePattern> pattern(Options options, String name) {
        return options.parsed(name, TimePattern.DESCRIPTION, TimePattern::of);
    }

    /// Reads the values of a type, which have no spaces round them unless they are text.
    public TextParser parser(Type type) {
        TextParser standard = TextParser.of(type, semantics);
        if (type.isNumeric()) {
            TextParser plain =
                    type instanceof IntegerType ? takingZeroFraction(standard) : standard;
            return numbers.isStandard()
                    ? plain
                    : (bytes, from, to, out) -> {
                        byte[] number = numbers.standardize(bytes, from, to);
                        return plain.append(number, 0, number.length, out);
                    };
        }
        boolean isDate = type == SimpleType.DATE;
        if (!isDate && !(type instanceof TimestampType)) {
            return standard;
        }
        TextParser yearFirst =
                (bytes, from, to, out) ->
                        standard.append(bytes, from, to, out)
                                || appendSlashed(standard, bytes, from, to, out);
        return (isDate ? dates : timestamps)
                .map(pattern -> pattern.parser(yearFirst, isDate))
                .orElse(yearFirst);
    }

    /// Data frames write `1.0` in a column of whole numbers that has a gap. `1.000` may be a
    /// thousand, and stays an error.
    private static TextParser takingZeroFraction(TextParser integers) {
        return (bytes, from, to, out) ->
                integers.append(bytes, from, to, out)
                        || (to - from > 2
                                && bytes[to - 2] == '.'
                                && bytes[to - 1] == '0'
                                && integers.append(bytes, from, to - 2, out));
    }

    /// `2024/03/04` is as plain as `2024-03-04`.
    private static boolean appendSlashed(
            TextParser parser, byte[] bytes, int from, int to, VectorBuilder out) {
        if (to - from <= YEAR_DIGITS || bytes[from + YEAR_DIGITS] != '/') {
            return false;
        }
        Bytes text = Bytes.of(new Bytes(bytes, from, to - from).toString().replace('/', '-'));
        return parser.append(text.array(), 0, text.length(), out);
    }
}
