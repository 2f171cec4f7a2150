package dev.tarn.connector.folder.write;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.file.PartitionPaths;
import dev.tarn.type.Value;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The partitions that have got rows and wait for their success files, each with a bookmark.
final class OpenPartitions {
    private static final String PREFIX = "open ";
    private static final long AT_THE_END = Long.MAX_VALUE - 1;

    private final PartitionCommit commit;
    private final PartitionPaths paths;
    private final Bookmarks bookmarks;
    private final Map<Path, Long> dueMillis = new LinkedHashMap<>();

    OpenPartitions(PartitionCommit commit, PartitionPaths paths, Bookmarks bookmarks) {
        this.commit = commit;
        this.paths = paths;
        this.bookmarks = bookmarks;
        for (String name : bookmarks.names()) {
            if (name.startsWith(PREFIX)) {
                dueMillis.put(
                        Path.of(name.substring(PREFIX.length())),
                        bookmarks.getLong(name).orElseThrow());
            }
        }
    }

    void add(List<Value> partition, Path folder) {
        if (!dueMillis.containsKey(folder)) {
            long due =
                    partition.isEmpty()
                            ? AT_THE_END
                            : startOf(partition).plus(commit.delay()).toEpochMilli();
            dueMillis.put(folder, due);
            bookmarks.putLong(PREFIX + folder, due);
        }
    }

    /// Forgets the partitions that are due, and gives the paths of their success files.
    List<Path> takeDue(long watermarkMicros) {
        long now =
                watermarkMicros == Long.MAX_VALUE
                        ? Long.MAX_VALUE
                        : commit.time().isPresent()
                                ? Math.floorDiv(watermarkMicros, 1000)
                                : Instant.now().toEpochMilli() + 1;
        List<Path> folders =
                dueMillis.entrySet().stream()
                        .filter(open -> open.getValue() < now)
                        .map(Map.Entry::getKey)
                        .toList();
        for (Path folder : folders) {
            dueMillis.remove(folder);
            bookmarks.remove(PREFIX + folder);
        }
        return folders.stream().map(folder -> folder.resolve(commit.fileName())).toList();
    }

    private Instant startOf(List<Value> partition) {
        return commit.time().map(time -> time.startOf(paths, partition)).orElseGet(Instant::now);
    }
}
