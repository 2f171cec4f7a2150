package dev.tarn.stream.source;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.RowStream;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/// Reads an ordinary source in its order, with workers running a bounded way ahead. Its position is
/// the number of rows that it has given.
final class ScanReader implements ChangeReader {
    private static final String ROWS = "rows";
    private static final long ALL = Long.MAX_VALUE;

    private final TableSource source;
    private final List<Integer> columns;
    private final Workshop workshop;
    private final Optional<Bookmarks> bookmarks;
    private Optional<RowStream> rows = Optional.empty();
    private long given;
    private long toSkip;

    ScanReader(
            TableSource source,
            List<Integer> columns,
            Workshop workshop,
            Optional<Bookmarks> bookmarks) {
        this.source = source;
        this.columns = columns;
        this.workshop = workshop;
        this.bookmarks = bookmarks;
        given = bookmarks.map(saved -> saved.getLong(ROWS).orElse(0)).orElse(0L);
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        if (hasEnded()) {
            return Optional.empty();
        }
        RowStream stream = rows.orElseGet(this::open);
        rows = Optional.of(stream);
        while (stream.awaitNext(patience)) {
            Optional<Batch> next = stream.next();
            if (next.isEmpty()) {
                given = ALL;
                close();
                break;
            }
            int rowCount = next.get().rowCount();
            int skipped = (int) Math.min(toSkip, rowCount);
            toSkip -= skipped;
            if (skipped < rowCount) {
                given += rowCount - skipped;
                return Optional.of(new Chunk(0, next.get().slice(skipped, rowCount)));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean hasEnded() {
        return given == ALL;
    }

    @Override
    public boolean hasCaughtUp() {
        return hasEnded() || !source.isBounded();
    }

    @Override
    public void savePosition() {
        bookmarks.ifPresent(saved -> saved.putLong(ROWS, given));
    }

    @Override
    public void close() {
        rows.ifPresent(RowStream::close);
    }

    private RowStream open() {
        Optional<TableSource> rest = source.after(given);
        toSkip = rest.isPresent() ? 0 : given;
        return new RowStream(
                workshop.execution(),
                own ->
                        Flow.of(
                                List.of(),
                                () ->
                                        rest.orElse(source)
                                                .open(
                                                        new ScanRequest(
                                                                columns,
                                                                List.of(),
                                                                own.batchRows(),
                                                                own.cancellation()))));
    }
}
