package dev.tarn.bench.flink;

import dev.tarn.bench.auctions.Event;
import dev.tarn.bench.auctions.Traffic;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.RowType;

/// Some events as Flink's binary rows, end to end. As objects they would burden its collector.
///
/// @param offsets where each row starts, and then where the last ends
record Page(MemorySegment[] bytes, int[] offsets) {
    private static final int ROWS = 1024;

    /// Static, because Flink serializes its sources.
    private static final Map<Traffic, List<Page>> PAGES = new ConcurrentHashMap<>();

    static List<Page> allOf(Traffic traffic, RowType type) {
        return PAGES.computeIfAbsent(traffic, _ -> generate(traffic, new RowDataSerializer(type)));
    }

    int rowCount() {
        return offsets.length - 1;
    }

    void point(BinaryRowData row, int index) {
        row.pointTo(bytes, offsets[index], offsets[index + 1] - offsets[index]);
    }

    private static List<Page> generate(Traffic traffic, RowDataSerializer serializer) {
        List<Page> pages =
                traffic.events()
                        .gather(Gatherers.windowFixed(ROWS))
                        .map(events -> of(events, serializer))
                        .toList();
        System.gc();
        return pages;
    }

    private static Page of(List<Event> events, RowDataSerializer serializer) {
        var bytes = new ByteArrayOutputStream();
        int[] offsets = new int[events.size() + 1];
        for (int index = 0; index < events.size(); index++) {
            BinaryRowData row = serializer.toBinaryRow(rowOf(events.get(index)));
            bytes.write(row.getSegments()[0].getArray(), row.getOffset(), row.getSizeInBytes());
            offsets[index + 1] = bytes.size();
        }
        return new Page(
                new MemorySegment[] {MemorySegmentFactory.wrap(bytes.toByteArray())}, offsets);
    }

    private static RowData rowOf(Event event) {
        var row = new GenericRowData(1 + Event.Kind.values().length);
        row.setField(0, event.kind().ordinal());
        row.setField(
                1 + event.kind().ordinal(),
                GenericRowData.of(event.fields().stream().map(Page::contentOf).toArray()));
        return row;
    }

    private static Object contentOf(Object field) {
        return switch (field) {
            case String text -> StringData.fromString(text);
            case Instant time -> TimestampData.fromInstant(time);
            default -> field;
        };
    }
}
