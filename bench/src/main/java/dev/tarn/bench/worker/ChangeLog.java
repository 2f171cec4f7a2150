package dev.tarn.bench.worker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Writes what a sink is given to a new file in a folder, with a line for each change: the time in
/// milliseconds, the weight and the cells, between tabs.
public final class ChangeLog implements AutoCloseable {
    /// The connector, whose option `path` names the folder.
    public static final String CONNECTOR = "change-log";

    private final Writer file;

    public ChangeLog(Path folder) {
        try {
            Path created = Files.createDirectories(folder);
            file = Files.newBufferedWriter(Files.createTempFile(created, "changes", ".tsv"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// Equal cells must have the same text, whichever engine they come from.
    public void write(long weight, List<@Nullable Object> cells) {
        var line = new StringJoiner("\t", "", "\n");
        line.add(Long.toString(System.currentTimeMillis())).add(Long.toString(weight));
        cells.forEach(cell -> line.add(cell == null ? "\\N" : cell.toString()));
        try {
            file.write(line.toString());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
