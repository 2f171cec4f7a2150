package dev.tarn.session.mirror;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.mirror.TableChange;
import dev.tarn.session.system.JobStatus;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/// What SHOW JOBS says of a mirror.
final class MirrorFigures {
    private static final long RATE_NANOS = 1_000_000_000;

    private long rowCount;
    private long sampleNanos = System.nanoTime();
    private long sampleRows;
    private long rowsPerSecond;

    void restore(Bookmarks counts) {
        rowCount = counts.getLong("read").orElse(0);
        sampleRows = rowCount;
    }

    void save(Bookmarks counts) {
        counts.putLong("read", rowCount);
    }

    void count(TableChange change) {
        if (change instanceof TableChange.Changed changed) {
            rowCount += changed.rows().rowCount();
        }
    }

    JobStatus status(Duration lag, Map<String, String> pauses) {
        long now = System.nanoTime();
        if (now - sampleNanos >= RATE_NANOS) {
            rowsPerSecond = Math.round((rowCount - sampleRows) * 1e9 / (now - sampleNanos));
            sampleNanos = now;
            sampleRows = rowCount;
        }
        String others = pauses.size() > 1 ? " (system.mirrored_tables lists others)" : "";
        Optional<String> error =
                pauses.entrySet().stream()
                        .min(Map.Entry.comparingByKey())
                        .map(pause ->
                                "the table %s is paused: %s%s"
                                        .formatted(pause.getKey(), pause.getValue(), others));
        return new JobStatus(
                JobStatus.State.RUNNING,
                rowCount,
                rowCount,
                rowsPerSecond,
                Optional.of(lag),
                OptionalLong.empty(),
                0,
                0,
                0,
                0,
                error);
    }
}
