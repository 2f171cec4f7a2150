package dev.tarn.connector.folder.read;

import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.type.Bytes;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/// Reads the files that a job has not yet read: all in one round, or in a watched folder a round
/// for each listing.
final class FolderReader implements ChangeReader {
    private static final String ENDED = "ended";

    private record Running(Round round, ChangeReader scan) {}

    private final FolderSource source;
    private final ReadRequest request;
    private final Positions positions;
    private final Optional<Watcher> watcher;
    private Optional<Running> running = Optional.empty();
    private boolean hasEnded;
    private boolean hasCaughtUp;

    FolderReader(FolderSource source, ReadRequest request) {
        this.source = source;
        this.request = request;
        positions = new Positions(source.root(), request);
        watcher = source.watch().map(watch -> new Watcher(source, watch, positions));
        hasEnded = request.bookmarks().get(ENDED).isPresent();
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        if (running.isEmpty() && !hasEnded) {
            running = start(watcher.map(Watcher::poll).orElseGet(this::unreadFiles));
        }
        Optional<Batch> rows = running.flatMap(current -> next(current, patience));
        if (running.isEmpty()) {
            hasEnded |= watcher.isEmpty();
            hasCaughtUp = hasCaughtUp || hasEnded || watcher.orElseThrow().hasCaughtUp();
            if (!hasEnded) {
                LockSupport.parkNanos(patience.toNanos());
            }
        }
        return rows.map(batch -> new Chunk(0, batch));
    }

    @Override
    public boolean hasEnded() {
        return hasEnded;
    }

    @Override
    public boolean hasCaughtUp() {
        return hasCaughtUp || hasEnded;
    }

    @Override
    public void savePosition() {

        positions.save();
        if (hasEnded) {
            request.bookmarks().put(ENDED, Bytes.EMPTY);
        }
    }

    @Override
    public Optional<Duration> lag() {
        return Optional.of(
                running.flatMap(current -> current.round().fileTime())
                        .map(written -> Duration.between(written, Instant.now()))
                        .filter(Duration::isPositive)
                        .orElse(Duration.ZERO));
    }

    @Override
    public void close() {
        running.ifPresent(current -> current.scan().close());
    }

    private List<ListedFile> unreadFiles() {
        return source.rows().groups().stream()
                .flatMap(group ->
                        group.files().stream()
                                .map(file ->
                                        new ListedFile(
                                                file, ListedFile.Version.of(file), group::values)))
                .filter(file -> !positions.hasRead(file))
                .toList();
    }

    private Optional<Running> start(List<ListedFile> files) {
        if (files.isEmpty()) {
            return Optional.empty();
        }
        List<FileReading> readings =
                files.stream()
                        .map(file ->
                                new FileReading(source, file, positions.of(file.path()), request))
                        .sorted(Comparator.comparing(reading -> !reading.resumes()))
                        .toList();
        var round = new Round(source.rows(), readings, positions);
        return Optional.of(new Running(round, request.scanner().apply(round)));
    }

    private Optional<Batch> next(Running current, Duration patience) {
        Optional<Batch> fresh;
        long deadline = System.nanoTime() + patience.toNanos();
        do {
            fresh =
                    current.scan()
                            .poll(patience)
                            .flatMap(chunk -> current.round().take(chunk.rows()));
            current.round().settle();
        } while (fresh.isEmpty() && !current.scan().hasEnded() && System.nanoTime() - deadline < 0);
        if (current.scan().hasEnded()) {
            close();
            running = Optional.empty();
        }
        return fresh;
    }
}
