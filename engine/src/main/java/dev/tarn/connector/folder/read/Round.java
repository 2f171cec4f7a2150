package dev.tarn.connector.folder.read;

import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.Morsel;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.FileSet;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/// Some files in one scan, so that the job's threads parse ahead across the ends of files. Rows
/// come in the order in which their morsels were claimed, so counting them tells which file each is
/// of.
final class Round implements TableSource {
    /// A morsel, or the end of a file, which has no rows.
    private static final class Piece {
        final FileReading reading;
        final boolean isEnd;
        final AtomicLong rowsToCome = new AtomicLong();
        volatile boolean isParsed;

        Piece(FileReading reading, boolean isEnd) {
            this.reading = reading;
            this.isEnd = isEnd;
            isParsed = isEnd;
        }
    }

    private final FileSet table;
    private final List<FileReading> readings;
    private final Positions positions;
    private final Queue<Piece> pieces = new ConcurrentLinkedQueue<>();

    Round(FileSet table, List<FileReading> readings, Positions positions) {
        this.table = table;
        this.readings = readings;
        this.positions = positions;
    }

    /// Accounts for the scan's next rows, and gives those that are new.
    Optional<Batch> take(Batch rows) {
        settle();
        Piece piece = pieces.element();
        long left = piece.rowsToCome.addAndGet(-rows.rowCount());
        assert left >= 0 : "a batch spans two morsels";
        Optional<Batch> fresh = piece.reading.take(rows);
        note(piece.reading, false);
        return fresh;
    }

    /// Moves past the pieces that have no more to give, and passes on the rejects so far.
    void settle() {
        for (Piece piece = pieces.peek(); piece != null; piece = pieces.peek()) {
            piece.reading.passRejects();
            note(piece.reading, piece.isEnd);
            if (!piece.isParsed || piece.rowsToCome.get() > 0) {
                return;
            }
            pieces.remove();
        }
    }

    /// When the file in hand was written.
    Optional<Instant> fileTime() {
        return Optional.ofNullable(pieces.peek())
                .map(piece -> piece.reading.file().version().modified());
    }

    @Override
    public String name() {
        return table.name();
    }

    @Override
    public List<Field> fields() {
        return table.fields();
    }

    @Override
    public TableStatistics statistics() {
        return table.statistics();
    }

    @Override
    public Source open(ScanRequest request) {
        return new Scan(request);
    }

    private void note(FileReading reading, boolean hasEnded) {
        reading.position(hasEnded)
                .ifPresent(position -> positions.put(reading.file().path(), position));
        if (hasEnded) {
            reading.close();
        }
    }

    private final class Scan implements Source {
        private final ScanRequest request;
        private int index;
        private boolean isOpen;

        Scan(ScanRequest request) {
            this.request = request;
        }

        @Override
        public Optional<Morsel> claim() {
            for (; index < readings.size(); index++) {
                request.cancellation().check();
                FileReading reading = readings.get(index);
                if (!isOpen) {
                    reading.open(request);
                }
                Optional<Morsel> morsel = reading.claim();
                isOpen = morsel.isPresent();
                var piece = new Piece(reading, morsel.isEmpty());
                pieces.add(piece);
                if (morsel.isPresent()) {
                    return Optional.of(out -> read(morsel.get(), piece, out));
                }
            }
            return Optional.empty();
        }

        @Override
        public void close() {
            readings.forEach(FileReading::close);
        }

        private static void read(Morsel morsel, Piece piece, Consumer<Batch> out) {
            morsel.read(rows -> {
                piece.rowsToCome.addAndGet(rows.rowCount());
                out.accept(rows);
            });
            piece.isParsed = true;
        }
    }
}
