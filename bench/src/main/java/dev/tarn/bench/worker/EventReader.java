package dev.tarn.bench.worker;

import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/// Hands out batches as fast as they are asked for, and ends `linger` after the last.
final class EventReader implements ChangeReader {
    private final Iterator<Batch> batches;
    private final List<Integer> columns;
    private final Duration linger;
    private long lastReadNanos;

    EventReader(Iterator<Batch> batches, List<Integer> columns, Duration linger) {
        this.batches = batches;
        this.columns = columns;
        this.linger = linger;
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        if (!batches.hasNext()) {
            return Optional.empty();
        }
        TarnWorker.STOPWATCH.start();
        lastReadNanos = System.nanoTime();
        Batch batch = batches.next();
        return Optional.of(
                new Chunk(0, batch.withColumns(columns.stream().map(batch::column).toList())));
    }

    @Override
    public boolean hasEnded() {
        return !batches.hasNext() && System.nanoTime() - lastReadNanos >= linger.toNanos();
    }

    @Override
    public boolean hasCaughtUp() {
        return !batches.hasNext();
    }

    /// No benchmark resumes.
    @Override
    public void savePosition() {}

    @Override
    public void committed() {
        TarnWorker.STOPWATCH.lap();
    }

    @Override
    public void close() {}
}
