package dev.tarn.stream.source;

import dev.tarn.storage.Snapshot;
import java.util.Optional;
import java.util.OptionalLong;

/// The moment up to which all the stored tables of a dataflow are read, so that a commit which
/// changes several of them is seen whole.
public final class Timeline {
    private Optional<Snapshot> snapshot = Optional.empty();
    private long through;
    private OptionalLong unchangedThrough = OptionalLong.empty();

    /// The snapshot must stay open until the next move.
    public void moveTo(Snapshot latest) {
        moveTo(latest, latest.lastCommit());
    }

    /// The same up to a commit that may still be in the making.
    public void moveTo(Snapshot latest, long commit) {
        snapshot = Optional.of(latest);
        through = commit;
    }

    /// Says that the dataflow has had every change up to and including `commit`.
    public void skipTo(long commit) {
        unchangedThrough = OptionalLong.of(commit);
    }

    Snapshot snapshot() {
        return snapshot.orElseThrow();
    }

    long through() {
        return through;
    }

    OptionalLong unchangedThrough() {
        return unchangedThrough;
    }
}
