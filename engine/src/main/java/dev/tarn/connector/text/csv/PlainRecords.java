package dev.tarn.connector.text.csv;

import dev.tarn.connector.text.csv.syntax.CsvSyntax;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.Lines;
import dev.tarn.simd.Loops;
import dev.tarn.vector.Rows;

/// Splits the records that need no thought: those with the right number of fields, no quote, and
/// something in the first field. It finds all the marks of a stretch of the chunk at once (the load
/// in `bench/run tpch`).
final class PlainRecords {
    static final int NOT_PLAIN = -1;

    private static final int STRETCH_BYTES = 1 << 15;

    private final CsvSyntax syntax;
    private final byte[] bytes;
    private final int columnCount;

    /// Where the stretch has a delimiter, a quote or a line break, counted from its start.
    private int[] marks = new int[0];

    private int nextMark;
    private int stretchStart;
    private int stretchEnd;

    PlainRecords(CsvSyntax syntax, byte[] bytes, int columnCount) {
        this.syntax = syntax;
        this.bytes = bytes;
        this.columnCount = columnCount;
    }

    /// Notes the fields of the record at `start`, and gives where its line ends.
    int split(int start, FieldGrid grid) {
        if (syntax.endsField(bytes[start])
                || syntax.isPadding(bytes[start])
                || !hasMarksFrom(start)) {
            return NOT_PLAIN;
        }
        int from = start;
        for (int column = 0; column < columnCount; column++) {
            int to = stretchStart + marks[nextMark + column];
            if (column < columnCount - 1
                    ? bytes[to] != syntax.delimiter()
                    : !Lines.isBreak(bytes[to])) {
                return NOT_PLAIN;
            }
            grid.set(column, from, to, /* wasQuoted= */ false);
            from = to + 1;
        }
        nextMark += columnCount;
        return from - 1;
    }

    /// Moves to the first mark from `start` on, and tells whether there is one for each column.
    private boolean hasMarksFrom(int start) {
        while (nextMark < marks.length && stretchStart + marks[nextMark] < start) {
            nextMark++;
        }
        // A record that is longer than half a stretch would have its bytes searched many times.
        if (marks.length - nextMark < columnCount
                && stretchEnd - start < STRETCH_BYTES / 2
                && stretchEnd < bytes.length) {
            stretchStart = start;
            stretchEnd = Math.min(bytes.length, start + STRETCH_BYTES);
            marks =
                    Rows.ofBits(
                            Loops.BEST.mark(
                                    bytes,
                                    stretchStart,
                                    stretchEnd,
                                    syntax.delimiter(),
                                    syntax.quote()));
            nextMark = 0;
        }
        return marks.length - nextMark >= columnCount;
    }
}
