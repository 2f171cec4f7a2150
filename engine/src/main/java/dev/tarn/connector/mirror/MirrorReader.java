package dev.tarn.connector.mirror;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/// Tells what happens to the tables of a [MirrorSource], in its order. One thread uses it.
public interface MirrorReader extends AutoCloseable {
    /// The next change, or none if there is none within `patience`.
    ///
    /// @throws Unfollowable after which the reader is of no more use
    Optional<TableChange> poll(Duration patience);

    /// Whether the changes so far make the tables what the source's were at one moment.
    boolean isBetweenTransactions();

    /// Gives no change of a table from now on, until [#copyAgain].
    void pause(String table, String reason);

    void copyAgain(String table);

    /// By table, why it is paused.
    Map<String, String> pauses();

    void savePosition();

    Duration lag();

    @Override
    void close();
}
