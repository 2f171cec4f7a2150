package dev.tarn.connector.file;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/// New files for some folders, which nobody sees until all are written. Each waits in its folder
/// under a hidden name.
public final class Staging implements AutoCloseable {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSSSSS", Locale.ROOT)
                    .withZone(ZoneOffset.UTC);

    private final Map<Path, Path> draftOfTarget = new LinkedHashMap<>();
    private final Set<Path> replaced = new LinkedHashSet<>();
    private final Set<Path> successFiles = new LinkedHashSet<>();
    private final Deque<Path> madeFolders = new ArrayDeque<>();

    /// A name that no other file has, and that sorts after those of earlier statements.
    public static String newName(Instant now, String extension) {
        return "part-"
                + STAMP.format(now)
                + "-"
                + UUID.randomUUID().toString().substring(0, 8)
                + extension;
    }

    /// Where to write what is to become `target`. It has the same extension.
    public Path draftOf(Path target) {
        if (draftOfTarget.containsKey(target)) {
            throw SqlError.of(
                    ErrorCode.INVALID_STATEMENT, "the statement writes '%s' twice", target);
        }
        Path folder = Objects.requireNonNull(target.toAbsolutePath().getParent());
        makeFolder(folder);
        Path draft = folder.resolve(".tarn-" + UUID.randomUUID() + "-" + target.getFileName());
        draftOfTarget.put(target, draft);
        return draft;
    }

    /// Has these files deleted once the new ones are in place.
    public void replace(List<Path> files) {
        replaced.addAll(files);
    }

    /// Has an empty file made after all else.
    public void announce(Path successFile) {
        successFiles.add(successFile);
    }

    /// A crash in between leaves old files beside the new ones, and never neither.
    public void publish() {
        for (var entry : draftOfTarget.entrySet()) {
            try {
                Files.move(entry.getValue(), entry.getKey(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw FilePaths.failure("write", entry.getKey(), e);
            }
        }
        replaced.stream()
                .filter(file -> !draftOfTarget.containsKey(file))
                .forEach(FilePaths::delete);
        for (Path file : successFiles) {
            try {
                Files.write(file, new byte[0]);
            } catch (IOException e) {
                throw FilePaths.failure("write", file, e);
            }
        }
        draftOfTarget.clear();
        madeFolders.clear();
    }

    @Override
    public void close() {
        draftOfTarget.values().forEach(FilePaths::delete);
        madeFolders.forEach(FilePaths::deleteIfEmpty);
    }

    public void makeFolder(Path folder) {
        FilePaths.makeFolder(folder).forEach(madeFolders::push);
    }
}
