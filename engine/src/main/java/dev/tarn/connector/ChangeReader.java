package dev.tarn.connector;

import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/// Reads a source's changes in their order, from where its bookmarks say. One thread uses it, and
/// it reads only a bounded way ahead.
public interface ChangeReader extends AutoCloseable {
    /// Rows that came together.
    ///
    /// @param split the part of the source, such as a Kafka partition, that has a watermark of its
    ///   own
    record Chunk(int split, Batch rows) {}

    /// The next rows, or none if there are none within `patience`.
    Optional<Chunk> poll(Duration patience);

    /// The splits that may still give rows.
    default Set<Integer> splits() {
        return Set.of(0);
    }

    /// Whether it has given its last row.
    boolean hasEnded();

    /// Whether it has given all that the source had when it was opened. A lookup join waits for
    /// that.
    boolean hasCaughtUp();

    /// False while it has given only a part of a transaction, which keeps the job from committing.
    default boolean isBetweenTransactions() {
        return true;
    }

    /// Puts in the bookmarks how to go on after the rows that [#poll] has given.
    void savePosition();

    /// Says that the position which was last saved is durable.
    default void committed() {}

    /// How long ago the source got the last row that was given, or zero if no more are waiting.
    default Optional<Duration> lag() {
        return Optional.empty();
    }

    @Override
    void close();
}
