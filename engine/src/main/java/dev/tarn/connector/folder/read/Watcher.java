package dev.tarn.connector.folder.read;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/// Lists a folder now and then, and tells which files are ready to be read.
final class Watcher {
    /// How long nobody must have written to a file.
    private static final Duration QUIET = Duration.ofSeconds(1);

    /// The same for text that stops within a line, as a copy that has stalled does.
    private static final Duration QUIET_WITHIN_LINE = Duration.ofSeconds(5);

    /// How soon it looks again at files that are not yet ready.
    private static final Duration SECOND_LOOK = Duration.ofMillis(500);

    private static final Comparator<ListedFile> OLDEST_FIRST =
            Comparator.comparing((ListedFile file) -> file.version().modified())
                    .thenComparing(ListedFile::path);

    /// When a file was first seen as it is now.
    private record Sighting(ListedFile.Version version, long nanos, boolean wasThereAtStart) {}

    private final FolderSource source;
    private final FolderSource.Watch watch;
    private final Positions positions;
    private Map<Path, Sighting> waiting = Map.of();
    private OptionalLong lastLookNanos = OptionalLong.empty();

    Watcher(FolderSource source, FolderSource.Watch watch, Positions positions) {
        this.source = source;
        this.watch = watch;
        this.positions = positions;
    }

    /// The files to read next, oldest first. There are none until it is time to look again.
    List<ListedFile> poll() {
        Duration pause =
                waiting.isEmpty()
                        ? watch.interval()
                        : Collections.min(List.of(watch.interval(), SECOND_LOOK));
        if (lastLookNanos.isPresent() && since(lastLookNanos.getAsLong()).compareTo(pause) < 0) {
            return List.of();
        }
        List<ListedFile> ready = new ArrayList<>();
        Map<Path, Sighting> stillWaiting = new HashMap<>();
        for (ListedFile file : unread()) {
            // A listing can miss a file that appears during it, and yet find a later one. By the
            // next, both are known, so no file is read at first sight or before an older one.
            Optional<Sighting> earlier =
                    Optional.ofNullable(waiting.get(file.path()))
                            .filter(seen -> seen.version().equals(file.version()));
            if (stillWaiting.isEmpty() && earlier.isPresent() && isQuiet(file, earlier.get())) {
                ready.add(file);
            } else {
                stillWaiting.put(
                        file.path(),
                        earlier.orElse(
                                new Sighting(
                                        file.version(),
                                        System.nanoTime(),
                                        lastLookNanos.isEmpty())));
            }
        }
        waiting = stillWaiting;
        lastLookNanos = OptionalLong.of(System.nanoTime());
        return ready;
    }

    /// Whether it has given the files that were there at the start, but for those still written to.
    boolean hasCaughtUp() {
        return lastLookNanos.isPresent()
                && waiting.values().stream().noneMatch(Sighting::wasThereAtStart);
    }

    private List<ListedFile> unread() {
        List<ListedFile> files = watch.listing().get();
        // A folder that is missing may only be on a disk that is not mounted.
        if (Files.exists(source.root())) {
            positions.keepOnly(files);
        }
        return files.stream()
                .filter(file -> file.version().byteCount() > 0 && !positions.hasRead(file))
                .sorted(OLDEST_FIRST)
                .toList();
    }

    private boolean isQuiet(ListedFile file, Sighting sighting) {
        // A file's time may lie in the future.
        Duration quiet =
                Collections.max(
                        List.of(
                                since(sighting.nanos()),
                                Duration.between(file.version().modified(), Instant.now())));
        return quiet.compareTo(QUIET_WITHIN_LINE) >= 0
                || (quiet.compareTo(QUIET) >= 0
                        && (!source.isPlainText(file.path())
                                || FileContent.endsLine(file.path(), file.version().byteCount())));
    }

    private static Duration since(long nanos) {
        return Duration.ofNanos(System.nanoTime() - nanos);
    }
}
