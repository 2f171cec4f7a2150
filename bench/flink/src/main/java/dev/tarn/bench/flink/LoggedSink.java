package dev.tarn.bench.flink;

import dev.tarn.bench.worker.ChangeLog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/// Takes each subtask's changes to a [ChangeLog].
record LoggedSink(RowType type, String folder) implements Sink<RowData> {
    @Override
    public SinkWriter<RowData> createWriter(WriterInitContext context) {
        var log = new ChangeLog(Path.of(folder));
        List<RowData.FieldGetter> getters =
                IntStream.range(0, type.getFieldCount())
                        .mapToObj(index -> RowData.createFieldGetter(type.getTypeAt(index), index))
                        .toList();
        return new SinkWriter<>() {
            @Override
            public void write(RowData row, SinkWriter.Context writing) {
                List<@Nullable Object> cells = new ArrayList<>();
                for (RowData.FieldGetter getter : getters) {
                    Object field = getter.getFieldOrNull(row);
                    cells.add(field instanceof TimestampData time ? time.toInstant() : field);
                }
                boolean adds =
                        row.getRowKind() == RowKind.INSERT
                                || row.getRowKind() == RowKind.UPDATE_AFTER;
                log.write(adds ? 1 : -1, cells);
            }

            @Override
            public void flush(boolean isEndOfInput) {}

            @Override
            public void close() {
                log.close();
            }
        };
    }
}
