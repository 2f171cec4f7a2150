package dev.tarn.connector;

import dev.tarn.vector.Batch;
import java.time.Duration;

/// Takes a job's output to somewhere outside the database, exactly once. Each epoch calls [#write]
/// any number of times and then [#prepare], commits the bookmarks, and calls [#publish].
///
/// A crash can come between any two of those. So as a writer opens, it publishes what its bookmarks
/// name, unless that has been done, and discards whatever else it finds prepared.
public interface ChangeWriter extends AutoCloseable {
    /// Every weight is 1 or -1.
    void write(Batch changes);

    /// Gives the watermark before each [#prepare], in microseconds since 1970. It is the least long
    /// while there is none, and the greatest once the input has ended.
    default void advance(long watermarkMicros) {}

    /// Makes what was written safe from a crash, still unseen, and notes it in the bookmarks.
    void prepare();

    void publish();

    /// How long an epoch that has written something should last, where short ones would do harm.
    default Duration leastEpoch() {
        return Duration.ZERO;
    }

    /// Discards what has not been prepared.
    @Override
    void close();
}
