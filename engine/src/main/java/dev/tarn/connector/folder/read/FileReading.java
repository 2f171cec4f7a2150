package dev.tarn.connector.folder.read;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.Morsel;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.vector.Batch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/// One reading of one file. It parses from the start, and leaves out what an earlier one has given.
/// Workers call [#claim], and the job's thread takes what they find.
final class FileReading implements Source {
    private static final int MOST_WAITING_REJECTS = 10_000;
    private static final long CHECK_INTERVAL_MILLIS = 20;

    private final FolderSource source;
    private final ListedFile file;
    private final Optional<FilePosition> earlier;
    private final ReadRequest job;
    private final BlockingQueue<ReadRequest.Reject> rejects =
            new LinkedBlockingQueue<>(MOST_WAITING_REJECTS);
    private volatile Optional<Source> rows = Optional.empty();
    private volatile long checksum;

    /// Whether the file has gone or changed since it was listed, and is left to the next listing.
    private volatile boolean isAbandoned;

    private long rowCount;
    private long rejectCount;

    FileReading(
            FolderSource source, ListedFile file, Optional<FilePosition> earlier, ReadRequest job) {
        this.source = source;
        this.file = file;
        this.earlier = earlier.filter(position -> !position.isAtStart());
        this.job = job;
    }

    ListedFile file() {
        return file;
    }

    /// Whether an earlier reading stopped within the file.
    boolean resumes() {
        return earlier.filter(position -> !position.isDone()).isPresent();
    }

    void open(ScanRequest request) {
        unlessGone(() -> rows = Optional.of(rowsFor(request)));
    }

    @Override
    public Optional<Morsel> claim() {
        return rows.filter(_ -> !isAbandoned)
                .flatMap(Source::claim)
                .map(morsel -> out -> unlessGone(() -> morsel.read(out)));
    }

    /// Those of the file's next rows that have not been given before.
    Optional<Batch> take(Batch next) {
        int skipped =
                Math.clamp(earlierCount(FilePosition::rowCount) - rowCount, 0, next.rowCount());
        rowCount += next.rowCount();
        return skipped == next.rowCount()
                ? Optional.empty()
                : Optional.of(skipped == 0 ? next : next.slice(skipped, next.rowCount()));
    }

    /// Hands over the bad lines that have been found, which come in the order of the file.
    void passRejects() {
        List<ReadRequest.Reject> found = new ArrayList<>();
        rejects.drainTo(found);
        for (ReadRequest.Reject reject : found) {
            if (++rejectCount > earlierCount(FilePosition::rejectCount)) {
                job.rejects().orElseThrow().accept(reject);
            }
        }
    }

    /// Empty if it is no other than before.
    Optional<FilePosition> position(boolean hasEnded) {
        var position =
                new FilePosition(
                        file.version(),
                        checksum,
                        Math.max(rowCount, earlierCount(FilePosition::rowCount)),
                        Math.max(rejectCount, earlierCount(FilePosition::rejectCount)),
                        hasEnded && !isAbandoned);
        return Optional.of(position).filter(_ -> position.isDone() || rowCount + rejectCount > 0);
    }

    @Override
    public void close() {
        rows.ifPresent(Source::close);
        rows = Optional.empty();
    }

    private Source rowsFor(ScanRequest request) {
        long byteCount = file.version().byteCount();
        if (source.watch().isPresent()
                && !ListedFile.Version.of(file.path()).equals(file.version())) {
            isAbandoned = true;
            return Source.of(List.of());
        }
        if (source.watch().isPresent() || job.jobKey().isPresent()) {
            checksum = FileContent.checksum(file.path(), byteCount, request.cancellation());
        }
        if (earlier.isPresent()) {
            checkSame(earlier.get(), request.cancellation());
            if (earlier.get().isDone() && earlier.get().version().byteCount() == byteCount) {
                return Source.of(List.of());
            }
        }
        return source.rows()
                .startOf(file.path(), byteCount, file.constants().get())
                .open(
                        job.rejects().isEmpty()
                                ? request
                                : request.rejectingTo(
                                        reject -> hold(reject, request.cancellation())));
    }

    /// The rows that were given must still be the file's first. In a watched folder, more lines may
    /// have come after them.
    private void checkSame(FilePosition position, Cancellation cancellation) {
        Path path = file.path();
        long oldBytes = position.version().byteCount();
        long newBytes = file.version().byteCount();
        boolean isSame =
                newBytes == oldBytes
                        ? checksum == position.checksum()
                        : newBytes > oldBytes
                                && source.watch().isPresent()
                                && FileContent.checksum(path, oldBytes, cancellation)
                                        == position.checksum()
                                && (!source.isPlainText(path)
                                        || FileContent.endsLine(path, oldBytes));
        if (!isSame) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "'%s' has changed since the job read %d of its rows",
                            path,
                            position.rowCount())
                    .withHint(
                            "move it out of the folder, and put the rows still to be read in a file"
                                    + " of another name");
        }
    }

    private void hold(ReadRequest.Reject reject, Cancellation cancellation) {
        try {
            while (!rejects.offer(reject, CHECK_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
                cancellation.check();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            cancellation.cancel();
            cancellation.check();
        }
    }

    private void unlessGone(Runnable work) {
        try {
            work.run();
        } catch (SqlError failure) {
            if (source.watch().isEmpty()
                    || failure.code() != ErrorCode.IO_FAILURE
                    || !Files.notExists(file.path())) {
                throw failure;
            }
            isAbandoned = true;
        }
    }

    private long earlierCount(ToLongFunction<FilePosition> count) {
        return earlier.map(count::applyAsLong).orElse(0L);
    }
}
