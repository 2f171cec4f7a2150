package dev.tarn.connector.text.csv.syntax;

import dev.tarn.connector.text.record.ByteSearch;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.FieldCursor;
import dev.tarn.connector.text.record.Lines;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;

/// Walks a chunk field by field. It takes the escapes out of a quoted field in place.
public final class CsvCursor implements FieldCursor {
    private final CsvSyntax syntax;
    private final byte[] bytes;
    private int position;
    private long line;
    private int from;
    private int to;
    private boolean quoted;

    public CsvCursor(CsvSyntax syntax, Chunk chunk) {
        this.syntax = syntax;
        bytes = chunk.bytes();
        line = chunk.firstLine();
    }

    /// Moves past the line, if it holds nothing but spaces.
    public boolean skipBlankLine() {
        int end = pastPadding(position);
        if (end < bytes.length && !Lines.isBreak(bytes[end])) {
            return false;
        }
        endLine(end);
        return true;
    }

    @Override
    public boolean readField() {
        int first = pastPadding(position);
        quoted = first < bytes.length && bytes[first] == syntax.quote();
        int end;
        if (quoted) {
            end = readQuoted(first);
        } else {
            end = ByteSearch.findFieldEnd(bytes, first, bytes.length, syntax.delimiter());
            from = position;
            to = end;
        }
        if (end < bytes.length && bytes[end] == syntax.delimiter()) {
            position = end + 1;
            return true;
        }
        endLine(end);
        return false;
    }

    private int readQuoted(int opening) {
        int closing = syntax.closingQuote(bytes, opening + 1, bytes.length);
        int end = pastPadding(closing + 1);
        if (closing == bytes.length || (end < bytes.length && !syntax.endsField(bytes[end]))) {
            throw malformed(opening, closing);
        }
        line += Lines.countBreaks(bytes, opening, closing);
        from = opening + 1;
        to = ByteSearch.find(bytes, from, closing, syntax.escape());
        for (int at = to; at < closing; at++) {
            at += syntax.isEscapeAt(bytes, at, closing) ? 1 : 0;
            bytes[to++] = bytes[at];
        }
        return end;
    }

    /// A later line may lie in another chunk, so the error says nothing of it.
    private SqlError malformed(int opening, int closing) {
        int lineEnd = Lines.end(bytes, opening, bytes.length);
        endLine(lineEnd);
        if (closing >= lineEnd) {
            return SqlError.of(
                    ErrorCode.BAD_FILE,
                    "the quote that starts %s is never closed",
                    Chunk.show(bytes, opening, lineEnd));
        }
        return SqlError.of(
                        ErrorCode.BAD_FILE,
                        "text follows the closing quote in %s",
                        Chunk.show(bytes, opening, pastPadding(closing + 1) + 1))
                .withHint(SyntaxHints.afterQuote(bytes[closing - 1], bytes[closing + 1], syntax));
    }

    private int pastPadding(int start) {
        return syntax.pastPadding(bytes, start, bytes.length);
    }

    /// Moves past the line break at `end`.
    public void endLine(int end) {
        position = Lines.next(bytes, end);
        line++;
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
    public int from() {
        return from;
    }

    @Override
    public int to() {
        return to;
    }

    @Override
    public boolean isQuoted() {
        return quoted;
    }

    /// Whether the field is unquoted, and empty or all spaces.
    public boolean isBlank() {
        return !quoted && pastPadding(from) >= to;
    }
}
