package dev.tarn.mysql.value;

import dev.tarn.mysql.binlog.Event;
import dev.tarn.mysql.schema.Column;
import dev.tarn.mysql.schema.Table;
import dev.tarn.mysql.wire.Payload;
import dev.tarn.type.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Decodes the rows of an event. Each is a bitmap of its NULLs, and then its other values.
public final class RowImages {
    static final String REDEFINED =
            "its rows in the binlog do not fit its definition, as after a change with sql_log_bin"
                    + " off, or with a hidden or compressed column";

    private RowImages() {}

    /// An update gives the old row and then the new one.
    public static List<Row> read(Event.RowChanges event, Table table) {
        if (event.kind() == Event.Kind.ABRIDGED) {
            throw new BadRows("the binlog has rows of it that are compressed or partial");
        }
        List<LogValues> columns = columnsOf(new Payload(event.columns()), table);
        var in = new Payload(event.images());
        int bitmapBytes = Math.ceilDiv(in.count(), Byte.SIZE);
        boolean isUpdate = event.kind() == Event.Kind.UPDATE;
        for (int image = 0; image < (isUpdate ? 2 : 1); image++) {
            Bytes present = in.bytes(bitmapBytes);
            for (int column = 0; column < columns.size(); column++) {
                if (!isSet(present, column)) {
                    throw new BadRows("a session changed it whose binlog_row_image is not FULL");
                }
            }
        }
        List<Row> rows = new ArrayList<>();
        while (in.remaining() > 0) {
            Bytes nulls = in.bytes(bitmapBytes);
            List<@Nullable Object> values = new ArrayList<>(columns.size());
            for (LogValues column : columns) {
                values.add(isSet(nulls, values.size()) ? null : column.read(in));
            }
            boolean isOld = isUpdate ? rows.size() % 2 == 0 : event.kind() == Event.Kind.DELETE;
            rows.add(new Row(values, isOld ? -1 : 1));
        }
        return rows;
    }

    private static List<LogValues> columnsOf(Payload map, Table table) {
        Bytes codes = map.bytes(map.count());
        var metadata = new Payload(map.bytes(map.count()));
        if (codes.length() != table.columns().size()) {
            throw new BadRows(REDEFINED);
        }
        List<LogValues> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            columns.add(
                    LogValues.of(column.type(), codes.at(columns.size()) & 0xFF, metadata)
                            .orElseThrow(() -> new BadRows(REDEFINED)));
        }
        return columns;
    }

    private static boolean isSet(Bytes bitmap, int index) {
        return (bitmap.at(index / Byte.SIZE) & (1 << (index % Byte.SIZE))) != 0;
    }
}
