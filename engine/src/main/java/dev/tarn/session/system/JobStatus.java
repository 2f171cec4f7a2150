package dev.tarn.session.system;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/// How a job is doing.
///
/// @param rowsPerSecond read, over the last second or so
/// @param watermark in microseconds since 1970
/// @param stateBytes in memory
public record JobStatus(
        State state,
        long rowsRead,
        long rowsWritten,
        long rowsPerSecond,
        Optional<Duration> lag,
        OptionalLong watermark,
        long lateRows,
        long stateRows,
        long stateBytes,
        int restarts,
        Optional<String> lastError) {
    public static final JobStatus NEW =
            new JobStatus(
                    State.STARTING,
                    0,
                    0,
                    0,
                    Optional.empty(),
                    OptionalLong.empty(),
                    0,
                    0,
                    0,
                    0,
                    Optional.empty());

    public enum State {
        STARTING,
        RUNNING,
        /// It has failed, and waits to try again.
        RETRYING,
        /// Its input has ended.
        FINISHED,
        STOPPED
    }

    public JobStatus in(State other, int restartCount, Optional<String> error) {
        boolean isAtWork = other == State.RUNNING;
        return new JobStatus(
                other,
                rowsRead,
                rowsWritten,
                isAtWork ? rowsPerSecond : 0,
                lag.filter(_ -> isAtWork),
                watermark,
                lateRows,
                stateRows,
                isAtWork ? stateBytes : 0,
                restartCount,
                error);
    }
}
