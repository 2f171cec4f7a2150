package dev.tarn.connector.text.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connector.text.csv.syntax.CsvSyntax;
import dev.tarn.connector.text.csv.value.PlainFields;
import dev.tarn.connector.text.csv.value.ValueHints;
import dev.tarn.connector.text.record.BadFields;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.TextFormat;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.TextParser;
import dev.tarn.type.EnumType;
import dev.tarn.type.Field;
import dev.tarn.type.Layout;
import dev.tarn.vector.VectorBuilder;
import java.util.List;
import java.util.Optional;

/// Turns the fields of one column into values.
final class CsvFieldReader implements TextFormat.FieldReader {
    private final CsvBody body;
    private final CsvSyntax syntax;
    private final int column;
    private final Field field;
    private final Optional<PlainFields> plainFields;
    private final TextParser parser;
    private final boolean isString;
    private final boolean neverNull;
    private final boolean nullInQuotes;

    CsvFieldReader(CsvBody body, int column) {
        this.body = body;
        this.column = column;
        syntax = body.syntax();
        field = body.fields().get(column);
        plainFields = PlainFields.of(field.type(), syntax, body.options().values());
        parser = body.options().values().parser(field.type());
        isString = isString(field);
        neverNull = body.options().neverNull().test(field.name());
        nullInQuotes = body.options().nullInQuotes().test(field.name());
    }

    @Override
    public void append(FieldGrid grid, int row, VectorBuilder out) {
        byte[] bytes = grid.bytes();
        int from = grid.from(row, column);
        int to = grid.to(row, column);
        boolean quoted = grid.isQuoted(row, column);
        if (isPadded(bytes, from, to)
                && !syntax.isNull(bytes, from, to)
                && (!isString || (!quoted && trimsText(grid, row)))) {
            from = syntax.pastPadding(bytes, from, to);
            to = syntax.beforePadding(bytes, from, to);
        }
        boolean mayBeNull = quoted ? nullInQuotes : !neverNull;
        if ((from == to && !isString) || (mayBeNull && syntax.isNull(bytes, from, to))) {
            if (!field.nullable()) {
                throw BadFields.nullNotAllowed(bytes, from, to);
            }
            out.appendNull();
        } else if (!parser.append(bytes, from, to, out)) {
            throw BadFields.notOfType(bytes, from, to, field.type())
                    .withHint(
                            ValueHints.of(new String(bytes, from, to - from, UTF_8), field.type()));
        }
    }

    @Override
    public int appendPlain(FieldGrid grid, int first, VectorBuilder out) {
        return plainFields.isPresent() ? plainFields.get().append(grid, column, first, out) : first;
    }

    /// Spaces belong to text. But where a file plainly pads its fields, only the user can tell.
    private boolean trimsText(FieldGrid grid, int row) {
        Optional<Boolean> trim = body.options().values().trim();
        if (trim.isEmpty() && (body.paddedHeader() || looksPadded(grid, row))) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "%s has spaces round it, in a file that seems to pad its fields",
                            Chunk.show(grid.bytes(), grid.from(row, column), grid.to(row, column)))
                    .withHint("add TRIM true to drop such spaces, or TRIM false to keep them");
        }
        return trim.orElse(false);
    }

    /// Whether the row has spaces round a value that is not text, or after each of its delimiters.
    private boolean looksPadded(FieldGrid grid, int row) {
        List<Field> fields = body.fields();
        boolean afterEachDelimiter = fields.size() > 2;
        for (int other = 0; other < fields.size(); other++) {
            int from = grid.from(row, other);
            boolean padded =
                    !grid.isQuoted(row, other) && isPadded(grid.bytes(), from, grid.to(row, other));
            if (padded && !isString(fields.get(other))) {
                return true;
            }
            afterEachDelimiter &= other == 0 || (padded && syntax.isPadding(grid.bytes()[from]));
        }
        return afterEachDelimiter;
    }

    private boolean isPadded(byte[] bytes, int from, int to) {
        return from < to && (syntax.isPadding(bytes[from]) || syntax.isPadding(bytes[to - 1]));
    }

    /// Whether an empty field may be a value of the column.
    static boolean isString(Field field) {
        if (field.type() instanceof EnumType type) {
            // Spaces and emptiness count only where a name has them.
            return type.members().stream()
                    .map(EnumType.Member::name)
                    .anyMatch(name -> name.isEmpty() || !name.equals(name.strip()));
        }
        return field.type().layout() == Layout.BYTES;
    }
}
