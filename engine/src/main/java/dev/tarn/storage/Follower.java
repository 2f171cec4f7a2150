package dev.tarn.storage;

import dev.tarn.connector.Cancellation;
import java.util.function.Supplier;

/// Adds to each commit what follows from it. It is called in the commit's turn, so one call runs at
/// a time.
public interface Follower {
    /// May throw to refuse the commit.
    ///
    /// @param now gives the state so far. What an edit of it commits becomes part of this commit.
    void follow(Snapshot before, Supplier<Snapshot> now, Cancellation cancellation);

    /// Says that commits which it has followed did not happen.
    void forget();
}
