package dev.tarn.connector.mirror;

import dev.tarn.connector.Bookmarks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// One database of another system.
public interface MirrorSource {
    /// Checks that it can be followed, and gives the names of its tables.
    Set<String> check();

    /// Goes on from where the bookmarks say. If they are empty, it first copies every table.
    MirrorReader follow(Bookmarks bookmarks);

    /// Reads every table, and compares it with its mirror.
    ///
    /// @param position the reader's bookmarks that go with `mirrored`, if the changes since then
    ///   are on their way, and so are to count as made
    List<Comparison> compare(Map<String, Digest> mirrored, Optional<Bookmarks> position);

    /// What was found of one table.
    ///
    /// @param sourceRows empty if the table could not be read
    record Comparison(String table, Optional<Long> sourceRows, boolean isEqual) {}
}
