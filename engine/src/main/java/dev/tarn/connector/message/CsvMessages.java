package dev.tarn.connector.message;

import dev.tarn.connector.text.file.TextSink;
import dev.tarn.connector.text.flink.FlinkCsvFormat;
import dev.tarn.connector.text.record.ByteSearch;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.TextFormat;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import java.util.List;

/// Flink's `csv`: a message is one record.
record CsvMessages(FlinkCsvFormat csv) implements MessageFormat {
    @Override
    public MessageDecoder decoder(
            List<Field> fields, List<String> metadata, List<Integer> columns) {
        PendingRows rows = PendingRows.appending(fields, columns);
        int[] wanted = rows.wanted(0, fields.size());
        List<TextFormat.FieldReader> readers = csv.readers(fields);
        return new MessageDecoder(
                rows,
                message -> {
                    if (message == null) {
                        return;
                    }
                    FieldGrid grid = csv.splitAlone(requireUtf8(message), fields);
                    if (grid.rowCount() == 0) {
                        return;
                    }
                    for (int column : wanted) {
                        try {
                            readers.get(column).append(grid, 0, rows.column(column));
                        } catch (SqlError bad) {
                            throw bad.within("column \"" + fields.get(column).name() + "\"");
                        }
                    }
                    rows.endRow(1);
                },
                csv.ignoresErrors());
    }

    @Override
    public MessageEncoder encoder(List<Field> fields) {
        TextSink.RowWriter writer = csv.recordWriter(fields);
        return new MessageEncoder((row, _, out) -> {
            writer.write(row, out);
            out.endValue();
        });
    }

    private static Bytes requireUtf8(Bytes message) {
        if (!ByteSearch.isUtf8(message.array(), message.offset(), message.end())) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "%s is not valid UTF-8",
                            Chunk.show(message.array(), message.offset(), message.end()))
                    .withHint("the csv format reads only UTF-8");
        }
        return message;
    }
}
