package dev.tarn.connector.folder.read;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.ReadRequest;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// The position in each file that has been begun. Saving costs only what has changed.
final class Positions {
    private static final String PREFIX = "file ";

    private final Path root;
    private final Bookmarks bookmarks;
    private final boolean resumes;
    private final Map<Path, FilePosition> positions = new HashMap<>();
    private final Set<Path> changed = new HashSet<>();

    Positions(Path root, ReadRequest request) {
        this.root = whole(root);
        bookmarks = request.bookmarks();
        resumes = request.jobKey().isPresent();
        for (String name : bookmarks.names()) {
            if (name.startsWith(PREFIX)) {
                positions.put(
                        whole(root.resolve(name.substring(PREFIX.length()))),
                        FilePosition.parse(bookmarks.get(name).orElseThrow()));
            }
        }
    }

    Optional<FilePosition> of(Path file) {
        return Optional.ofNullable(positions.get(whole(file)));
    }

    boolean hasRead(ListedFile file) {
        return of(file.path())
                .filter(position -> position.isDone() && position.version().equals(file.version()))
                .isPresent();
    }

    void put(Path file, FilePosition position) {
        positions.put(whole(file), position);
        noteChange(whole(file));
    }

    /// Forgets the other files, so that their names may be used again.
    void keepOnly(List<ListedFile> files) {
        Set<Path> gone = new HashSet<>(positions.keySet());
        files.forEach(file -> gone.remove(whole(file.path())));
        gone.forEach(positions::remove);
        gone.forEach(this::noteChange);
    }

    /// The names are relative, so that the folder may move.
    void save() {
        for (Path file : changed) {
            String name = PREFIX + root.relativize(file);
            of(file).ifPresentOrElse(
                            position -> bookmarks.put(name, position.toBytes()),
                            () -> bookmarks.remove(name));
        }
        changed.clear();
    }

    private void noteChange(Path file) {
        if (resumes) {
            changed.add(file);
        }
    }

    private static Path whole(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
