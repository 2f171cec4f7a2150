package dev.tarn.catalog;

import java.util.Optional;

/// A stored job: a streaming INSERT, or the mirror of another system's database.
///
/// @param id never used again. Its state lies in the hidden database of this number.
/// @param key tells it, in other systems, from the jobs of every other database
/// @param definition the statement that made it
/// @param database for a mirror, the one that it fills and goes with
public record Job(
        String name,
        long id,
        String key,
        StoredSql definition,
        boolean isStopped,
        Optional<String> database,
        MirrorState mirror) {
    public Job stopped(boolean stopped) {
        return new Job(name, id, key, definition, stopped, database, mirror);
    }

    public Job with(MirrorState changed) {
        return new Job(name, id, key, definition, isStopped, database, changed);
    }
}
