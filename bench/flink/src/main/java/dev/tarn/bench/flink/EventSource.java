package dev.tarn.bench.flink;

import dev.tarn.bench.auctions.Traffic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/// Serves events that were made before the job read its first one. Each reader knows its own pages,
/// so there are no splits to hand out and nothing to checkpoint.
record EventSource(RowType type, Map<String, String> options)
        implements Source<RowData, SourceSplit, Boolean> {
    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<RowData, SourceSplit> createReader(SourceReaderContext context) {
        List<Page> pages = Page.allOf(Traffic.of(options), type);
        List<Page> own =
                IntStream.iterate(
                                context.getIndexOfSubtask(),
                                index -> index < pages.size(),
                                index -> index + context.currentParallelism())
                        .mapToObj(pages::get)
                        .toList();
        return new EventReader(own, type.getFieldCount(), Traffic.lingerOf(options));
    }

    @Override
    public SplitEnumerator<SourceSplit, Boolean> createEnumerator(
            SplitEnumeratorContext<SourceSplit> context) {
        return new NoSplits();
    }

    @Override
    public SplitEnumerator<SourceSplit, Boolean> restoreEnumerator(
            SplitEnumeratorContext<SourceSplit> context, Boolean checkpoint) {
        return new NoSplits();
    }

    @Override
    public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
        return new NoCheckpoints<>();
    }

    @Override
    public SimpleVersionedSerializer<Boolean> getEnumeratorCheckpointSerializer() {
        return new NoCheckpoints<>();
    }

    private static final class NoSplits implements SplitEnumerator<SourceSplit, Boolean> {
        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, @Nullable String host) {}

        @Override
        public void addSplitsBack(List<SourceSplit> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public Boolean snapshotState(long checkpointId) {
            return true;
        }

        @Override
        public void close() {}
    }

    private static final class NoCheckpoints<T> implements SimpleVersionedSerializer<T> {
        @Override
        public int getVersion() {
            return 1;
        }

        @Override
        public byte[] serialize(T state) throws IOException {
            throw new IOException("the nexmark source takes no checkpoints");
        }

        @Override
        public T deserialize(int version, byte[] state) throws IOException {
            throw new IOException("the nexmark source takes no checkpoints");
        }
    }
}
