package dev.tarn.connector.folder.read;

import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ForwardingSource;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.columnar.ColumnarFormat;
import dev.tarn.connector.file.Compression;
import dev.tarn.connector.file.FileSet;
import dev.tarn.error.SqlError;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Files as a job follows them.
///
/// @param rows a group for each file. Those of a watched folder are found later, so it has none.
public record FolderSource(FileSet rows, Path root, Optional<Watch> watch)
        implements ForwardingSource {
    /// How often to look for files, and how.
    public record Watch(Duration interval, Supplier<List<ListedFile>> listing) {}

    @Override
    public boolean isBounded() {
        return watch.isEmpty();
    }

    @Override
    public boolean isRepeatable() {
        return watch.isEmpty() && rows.isRepeatable();
    }

    @Override
    public boolean isStream() {
        return watch.isPresent() || rows.isStream();
    }

    @Override
    public Optional<ChangeReader> follow(ReadRequest request) {
        boolean isPlainScan =
                watch.isEmpty() && request.jobKey().isEmpty() && request.rejects().isEmpty();
        return isPlainScan ? Optional.empty() : Optional.of(new FolderReader(this, request));
    }

    @Override
    public Source open(ScanRequest request) {
        if (watch.isPresent()) {
            throw SqlError.unsupported("watching a folder in this kind of statement");
        }
        return rows.open(request);
    }

    /// Whether a file's bytes may stop in the middle of a row without any error. A compressed or a
    /// columnar file that is cut short says so.
    boolean isPlainText(Path file) {
        return !(rows.format() instanceof ColumnarFormat)
                && Compression.ofName(file.toString()).isEmpty();
    }
}
