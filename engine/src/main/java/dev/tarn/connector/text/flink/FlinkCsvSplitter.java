package dev.tarn.connector.text.flink;

import dev.tarn.connector.text.record.BadFields;
import dev.tarn.connector.text.record.BadRows;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.Lines;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.parse.Ascii;
import dev.tarn.type.Field;
import java.util.List;

/// Splits a chunk of Flink's CSV, and takes the escapes out of its fields in place.
final class FlinkCsvSplitter implements BadRows.Resuming {
    private final FlinkCsvOptions options;
    private final FlinkCsvSyntax syntax;
    private final List<Field> fields;
    private final Chunk chunk;
    private final byte[] bytes;
    private int position;
    private long line;

    /// The bounds of the field just read.
    private int from;

    private int to;
    private boolean wellQuoted;

    FlinkCsvSplitter(FlinkCsvOptions options, List<Field> fields, Chunk chunk) {
        this.options = options;
        this.fields = fields;
        this.chunk = chunk;
        syntax = new FlinkCsvSyntax(options);
        bytes = chunk.bytes();
        line = chunk.firstLine();
        skipComments();
    }

    @Override
    public boolean hasMore() {
        return position < bytes.length;
    }

    @Override
    public int position() {
        return position;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public void splitNext(FieldGrid grid) {
        long firstLine = line;
        try {
            split(grid);
        } catch (SqlError malformed) {
            throw malformed.within(Chunk.place(chunk.file(), firstLine));
        }
    }

    /// Like [#splitNext], with an error that names no place.
    void split(FieldGrid grid) {
        int start = position;
        long firstLine = line;
        int count = 0;
        wellQuoted = true;
        for (boolean more = true; more; count++) {
            more = readField();
            if (count < fields.size()) {
                grid.set(count, from, to, false);
            }
        }
        skipComments();
        boolean trailing =
                options.allowsTrailingDelimiter()
                        && count == fields.size() + 1
                        && Ascii.start(bytes, from, to) == to;
        boolean fits =
                count < fields.size()
                        ? options.lenient() && !options.needsAllFields()
                        : count == fields.size() || trailing || options.dropsExtraFields();
        if (fits && wellQuoted) {
            for (; count < fields.size(); count++) {
                grid.setMissing(count);
            }
            grid.endRow(firstLine);
        } else if (!options.lenient()) {
            throw malformed(start, count)
                    .withHint("see the options csv.field-delimiter and csv.ignore-parse-errors");
        }
    }

    private SqlError malformed(int start, int count) {
        String shown = Chunk.show(bytes, start, Lines.end(bytes, start, bytes.length));
        return wellQuoted
                ? BadFields.wrongCount(count, fields.size(), shown)
                : SqlError.of(
                        ErrorCode.BAD_FILE,
                        "a quoted field does not end with its quote in %s",
                        shown);
    }

    private void skipComments() {
        int start = syntax.recordStart(bytes, position, bytes.length);
        line += start > position ? Lines.countBreaks(bytes, position, start) : 0;
        position = start;
    }

    /// Reads a field, and tells whether its record has another.
    private boolean readField() {
        from = syntax.textStart(bytes, position, bytes.length);
        boolean quoted = from < bytes.length && bytes[from] == options.quote();
        int end;
        if (quoted) {
            to = syntax.closingQuote(bytes, ++from, bytes.length);
            end = syntax.unquotedEnd(bytes, Math.min(to + 1, bytes.length), bytes.length);
            wellQuoted &= to < bytes.length && syntax.pastSpaces(bytes, to + 1, end) == end;
        } else {
            end = syntax.unquotedEnd(bytes, from, bytes.length);
            to = end;
            while (options.trims() && to > from && syntax.isSpace(bytes[to - 1])) {
                to--;
            }
        }
        if (quoted || options.escape() != FlinkCsvOptions.NONE) {
            line += Lines.countBreaks(bytes, from, to);
            unescape(quoted);
        }
        boolean more = end < bytes.length && bytes[end] == options.delimiter();
        position = more ? end + 1 : Lines.next(bytes, end);
        line += more ? 0 : 1;
        return more;
    }

    private void unescape(boolean quoted) {
        int end = from;
        for (int at = from; at < to; at++) {
            byte next = bytes[at];
            if (quoted && next == options.quote()) {
                at++;
            } else if (next == options.escape() && at + 1 < to) {
                next =
                        switch (bytes[++at]) {
                            case '0' -> 0;
                            case 'n' -> '\n';
                            case 'r' -> '\r';
                            case 't' -> '\t';
                            default -> bytes[at];
                        };
            }
            bytes[end++] = next;
        }
        to = end;
    }
}
