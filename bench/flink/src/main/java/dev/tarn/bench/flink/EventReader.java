package dev.tarn.bench.flink;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;

/// Hands out rows as fast as they are asked for, and ends `linger` after the last.
final class EventReader implements SourceReader<RowData, SourceSplit> {
    private final List<Page> pages;
    private final BinaryRowData row;
    private final Duration linger;
    private Optional<CompletableFuture<Void>> end = Optional.empty();
    private int pageIndex;
    private int rowIndex;

    EventReader(List<Page> pages, int fieldCount, Duration linger) {
        this.pages = pages;
        this.linger = linger;
        row = new BinaryRowData(fieldCount);
    }

    @Override
    public InputStatus pollNext(ReaderOutput<RowData> output) {
        if (pageIndex == pages.size()) {
            return linger.isZero() || isAvailable().isDone()
                    ? InputStatus.END_OF_INPUT
                    : InputStatus.NOTHING_AVAILABLE;
        }
        if (rowIndex == 0) {
            FlinkWorker.STOPWATCH.start();
        }
        Page page = pages.get(pageIndex);
        page.point(row, rowIndex);
        output.collect(row);
        if (++rowIndex == page.rowCount()) {
            pageIndex++;
            rowIndex = 0;
        }
        return InputStatus.MORE_AVAILABLE;
    }

    @Override
    public CompletableFuture<Void> isAvailable() {
        if (pageIndex < pages.size()) {
            return CompletableFuture.allOf();
        }
        if (end.isEmpty()) {
            Executor later =
                    CompletableFuture.delayedExecutor(linger.toMillis(), TimeUnit.MILLISECONDS);
            end = Optional.of(CompletableFuture.runAsync(() -> {}, later));
        }
        return end.get();
    }

    @Override
    public void start() {}

    @Override
    public List<SourceSplit> snapshotState(long checkpointId) {
        return List.of();
    }

    @Override
    public void addSplits(List<SourceSplit> splits) {}

    @Override
    public void notifyNoMoreSplits() {}

    @Override
    public void close() {}
}
