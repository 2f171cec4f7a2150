package dev.tarn.connector.text.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connector.text.csv.syntax.CsvCursor;
import dev.tarn.connector.text.csv.syntax.CsvSyntax;
import dev.tarn.connector.text.csv.syntax.SyntaxHints;
import dev.tarn.connector.text.record.BadFields;
import dev.tarn.connector.text.record.BadRows;
import dev.tarn.connector.text.record.ByteSearch;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.Lines;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import java.util.List;
import java.util.Optional;

/// Splits a chunk into records of exactly the table's fields.
final class CsvSplitter implements BadRows.Resuming {
    private final CsvBody body;
    private final Chunk chunk;
    private final CsvCursor cursor;
    private final PlainRecords plainRecords;
    private final int columnCount;

    private final boolean skipsEmptyRows;

    /// Whether a row of only delimiters may as well be one that `COPY TO` wrote for NULLs.
    private final boolean doubtsEmptyRows;

    /// A splitter for a scan, or else for `inferring` the types that the body lacks.
    CsvSplitter(CsvBody body, Chunk chunk, boolean inferring) {
        this.body = body;
        this.chunk = chunk;
        cursor = new CsvCursor(body.syntax(), chunk);
        columnCount = body.fields().size();
        plainRecords = new PlainRecords(body.syntax(), chunk.bytes(), columnCount);
        Optional<Boolean> stated = body.options().skipsEmptyRows();
        skipsEmptyRows = stated.orElse(columnCount > 1);
        doubtsEmptyRows =
                !inferring
                        && stated.isEmpty()
                        && body.syntax().nullText().length == 0
                        && body.fields().stream()
                                .allMatch(field ->
                                        field.nullable() && CsvFieldReader.isString(field));
    }

    @Override
    public boolean hasMore() {
        return cursor.hasMore();
    }

    @Override
    public int position() {
        return cursor.position();
    }

    @Override
    public long line() {
        return cursor.line();
    }

    @Override
    public void splitNext(FieldGrid grid) {
        int end =
                body.trailingBlanks() == 0 && cursor.hasMore()
                        ? plainRecords.split(cursor.position(), grid)
                        : PlainRecords.NOT_PLAIN;
        if (end == PlainRecords.NOT_PLAIN) {
            splitFieldByField(grid);
        } else {
            grid.endRow(cursor.line());
            cursor.endLine(end);
        }
    }

    private void splitFieldByField(FieldGrid grid) {
        // In a file of one column, a blank line is how NULL is written.
        if (columnCount > 1 && cursor.skipBlankLine()) {
            return;
        }
        int start = cursor.position();
        long line = cursor.line();
        int count = 0;
        boolean skipped = skipsEmptyRows;
        boolean overflows = false;
        try {
            for (boolean more = true; more; count++) {
                more = cursor.readField();
                skipped = skipped && cursor.isBlank();
                if (count < columnCount) {
                    grid.set(count, cursor.from(), cursor.to(), cursor.isQuoted());
                } else {
                    overflows |= !cursor.isBlank();
                }
            }
        } catch (SqlError malformed) {
            throw malformed.within(chunk.place(line, body.fields(), count));
        }
        if (skipped && doubtsEmptyRows && count == columnCount && !endsWithReturn(start)) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "a line of only delimiters may be a blank row or a row of NULLs")
                    .within(Chunk.place(chunk.file(), line))
                    .withHint(
                            "add SKIP_EMPTY_ROWS true to leave such lines out, or false to keep"
                                    + " them");
        }
        if (skipped) {
            return;
        }
        if (body.trailingBlanks() > 0 && !overflows && cursor.isBlank()) {
            count = Math.max(1, count - body.trailingBlanks());
        }
        if (count != columnCount) {
            throw body.explain(
                    wrongCount(body.syntax(), chunk, start, line, body.fields(), count), line);
        }
        grid.endRow(line);
    }

    /// Spreadsheets end their lines so, and `COPY TO` never does.
    private boolean endsWithReturn(int start) {
        return ByteSearch.find(chunk.bytes(), start, cursor.position(), (byte) '\r')
                < cursor.position();
    }

    /// The error for a record of `count` fields.
    ///
    /// @param start where the record starts in the chunk
    static SqlError wrongCount(
            CsvSyntax syntax, Chunk chunk, int start, long line, List<Field> fields, int count) {
        byte[] bytes = chunk.bytes();
        int end = Lines.end(bytes, start, bytes.length);
        return BadFields.wrongCount(count, fields.size(), Chunk.show(bytes, start, end))
                .within(chunk.place(line, fields, Math.min(count, fields.size())))
                .withHint(
                        SyntaxHints.otherDelimiter(
                                new String(bytes, start, end - start, UTF_8), syntax));
    }
}
