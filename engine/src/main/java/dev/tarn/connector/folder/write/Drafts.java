package dev.tarn.connector.folder.write;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.WriteRequest;
import dev.tarn.connector.file.FileListing;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.Staging;
import dev.tarn.type.Bytes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// One writer's files on their way to being seen. Each waits beside its target, under a hidden name
/// that says whose it is.
final class Drafts implements AutoCloseable {
    private static final String PREPARED = "prepared";
    private static final String LAST_STAMP = "last stamp";
    private static final String SEPARATOR = "\0";

    private final Bookmarks bookmarks;
    private final boolean resumes;
    private final String prefix;
    private final List<Path> targets = new ArrayList<>();
    private final Deque<Path> madeFolders = new ArrayDeque<>();
    private long lastStampMicros;

    /// Whether the drafts may be named by a commit, and so must outlive a failure.
    private boolean arePromised;

    /// Finishes what the last commit promised, and deletes the writer's other drafts.
    Drafts(Path root, WriteRequest request) {
        bookmarks = request.bookmarks();
        resumes = request.jobKey().isPresent();
        prefix = "." + request.jobKey().orElseGet(() -> "tarn-" + UUID.randomUUID()) + ".";
        lastStampMicros = bookmarks.getLong(LAST_STAMP).orElse(0);
        for (Bytes prepared : bookmarks.get(PREPARED).stream().toList()) {
            Stream.of(prepared.toString().split(SEPARATOR)).map(Path::of).forEach(targets::add);
        }
        List<Path> promised = List.copyOf(targets);
        // One that is gone has been renamed, and its new owner may have moved it on.
        targets.removeIf(target -> Files.notExists(draftOf(target)));
        publish();
        sync(foldersOf(promised).filter(Files::exists));
        if (resumes) {
            FileListing.hiddenUnder(root, prefix).forEach(FilePaths::delete);
        }
    }

    /// A name that sorts after all that this writer has given, even if the clock goes back.
    String nextName(String extension) {
        long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
        lastStampMicros = Math.max(lastStampMicros + 1, now);
        return Staging.newName(Instant.EPOCH.plus(lastStampMicros, ChronoUnit.MICROS), extension);
    }

    /// Starts what is to become `target`. The caller syncs its bytes.
    FileChannel create(Path target) throws IOException {
        makeFolder(folderOf(target));
        targets.add(target);
        return FileChannel.open(
                draftOf(target), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    void makeFolder(Path folder) {
        FilePaths.makeFolder(folder).forEach(madeFolders::push);
    }

    void prepare() {
        // A name belongs to its folder, which reaches the disk separately.
        sync(Stream.concat(foldersOf(targets), foldersOf(madeFolders)));
        madeFolders.clear();
        if (targets.isEmpty()) {
            bookmarks.remove(PREPARED);
            return;
        }
        bookmarks.put(
                PREPARED,
                Bytes.of(
                        targets.stream()
                                .map(Path::toString)
                                .collect(Collectors.joining(SEPARATOR))));
        bookmarks.putLong(LAST_STAMP, lastStampMicros);
        arePromised = resumes;
    }

    /// Renames them in the order in which they were started.
    void publish() {
        arePromised = true;
        for (Path target : targets) {
            try {
                Files.move(draftOf(target), target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw FilePaths.failure("write", target, e);
            }
        }
        // The next commit forgets them. If a power cut then undid a rename, the draft would be
        // deleted as a leftover.
        sync(foldersOf(targets));
        targets.clear();
        arePromised = false;
    }

    @Override
    public void close() {
        if (!arePromised) {
            targets.stream().map(this::draftOf).forEach(FilePaths::delete);
            madeFolders.forEach(FilePaths::deleteIfEmpty);
        }
    }

    private Path draftOf(Path target) {
        return target.resolveSibling(prefix + target.getFileName());
    }

    private static Path folderOf(Path entry) {
        return Objects.requireNonNull(entry.getParent());
    }

    private static Stream<Path> foldersOf(Collection<Path> entries) {
        return entries.stream().map(Drafts::folderOf);
    }

    private static void sync(Stream<Path> folders) {
        // Only POSIX systems let a folder be opened.
        if (!FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
            return;
        }
        for (Path folder : folders.distinct().toList()) {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            } catch (IOException e) {
                throw FilePaths.failure("sync", folder, e);
            }
        }
    }
}
