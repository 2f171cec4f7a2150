package dev.tarn.connector.folder.read;

import dev.tarn.connector.file.FilePaths;
import dev.tarn.error.SqlError;
import dev.tarn.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/// A file as a listing found it.
///
/// @param constants gives the values of the columns that are not inside it
public record ListedFile(Path path, Version version, Supplier<List<Value>> constants) {
    /// What shows that a file has been written to.
    public record Version(long byteCount, Instant modified) {
        public static Version of(BasicFileAttributes attributes) {
            return new Version(attributes.size(), attributes.lastModifiedTime().toInstant());
        }

        static Version of(Path file) {
            try {
                BasicFileAttributes attributes =
                        Files.readAttributes(file, BasicFileAttributes.class);
                if (!attributes.isRegularFile()) {
                    throw SqlError.unsupported(
                            "keeping a position in the pipe or device '" + file + "'");
                }
                return of(attributes);
            } catch (IOException e) {
                throw FilePaths.failure("read", file, e);
            }
        }
    }
}
