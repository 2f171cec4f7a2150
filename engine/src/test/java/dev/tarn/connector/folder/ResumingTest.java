package dev.tarn.connector.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Shared;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.UnsavedBookmarks;
import dev.tarn.connector.WriteRequest;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.FileListing;
import dev.tarn.connector.file.FileSet;
import dev.tarn.connector.file.PartitionPaths;
import dev.tarn.connector.folder.read.FolderSource;
import dev.tarn.connector.folder.write.FolderTarget;
import dev.tarn.connector.folder.write.Rolling;
import dev.tarn.connector.format.FlinkFormats;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Stops a reader or a writer at a chosen point, and starts another from its bookmarks.
class ResumingTest {
    private static final Semantics FLINK = Semantics.of(Dialect.FLINK);
    private static final List<Field> FIELDS = List.of(new Field("n", IntegerType.BIGINT, true));

    @TempDir Path root;
    private final FileFormat csv =
            FlinkFormats.of(new Options("a test", Map.of("format", "csv")), FLINK);
    private final UnsavedBookmarks bookmarks = new UnsavedBookmarks();
    private final List<String> given = new ArrayList<>();

    @Test
    void aReaderMayStopAfterEveryBatch() throws IOException {
        Files.writeString(root.resolve("m"), "1\nx\n2\n3\n4\ny\n5\n");
        Files.writeString(root.resolve("n"), "");
        Files.writeString(root.resolve("o"), "z\n");
        readOneBatch();
        Files.writeString(root.resolve("a"), "6\n7\n8\n");
        for (int start = 0; start < 10; start++) {
            readOneBatch();
        }
        // The reader has ended.
        Files.writeString(root.resolve("b"), "9\n");
        readOneBatch();
        assertThat(given)
                .filteredOn(text -> text.matches("\\d"))
                .containsExactly("1", "2", "3", "4", "5", "6", "7", "8");
        assertThat(given).filteredOn(text -> text.matches("\\D")).containsExactly("x", "y", "z");
    }

    @Test
    void aHalfReadFileMustNotChange() throws IOException {
        Files.writeString(root.resolve("m"), "1\n2\n3\n");
        readOneBatch();
        JobRig.put(root.resolve("m"), "7\n2\n3\n", Instant.EPOCH);
        assertThatThrownBy(this::readOneBatch)
                .hasMessageContaining("m' has changed since the job read 2 of its rows");
    }

    @Test
    void aWriterFinishesWhatWasCommittedAndDropsOnlyItsOwnRest() throws IOException {
        prepare("job-10", new UnsavedBookmarks(), 10);
        prepare("job-1", bookmarks, 1);
        assertThat(written()).isEmpty();
        // This one's commit never comes.
        prepare("job-1", bookmarks.copy(), 2);
        assertThat(written()).isEqualTo("1\n");
        prepare("job-1", bookmarks, 3);
        writer("job-1", bookmarks).close();
        assertThat(written()).isEqualTo("1\n3\n");
        assertThat(FileListing.hiddenUnder(root, "."))
                .singleElement()
                .asString()
                .contains("job-10");
    }

    private void prepare(String job, UnsavedBookmarks notes, long number) {
        try (ChangeWriter writer = writer(job, notes)) {
            writer.write(Batch.of(1, List.of(LongVector.of(new long[] {number}))));
            writer.prepare();
        }
    }

    private ChangeWriter writer(String job, UnsavedBookmarks notes) {
        return new FolderTarget(
                        root,
                        csv,
                        FIELDS,
                        PartitionPaths.of(List.of(), FLINK),
                        () -> _ -> root,
                        Rolling.DEFAULT,
                        Optional.empty(),
                        FLINK)
                .open(
                        new WriteRequest(
                                notes, Optional.of(job), Optional.empty(), new Cancellation()));
    }

    private String written() throws IOException {
        var text = new StringBuilder();
        for (Path file : FileListing.under(root)) {
            text.append(Files.readString(file));
        }
        return text.toString();
    }

    private void readOneBatch() {
        var files =
                FileSet.of(
                        "numbers",
                        csv,
                        FIELDS,
                        List.of(),
                        List.of(new FileSet.Group(List.of(), FileListing.under(root))));
        var request =
                new ReadRequest(
                        List.of(0),
                        2,
                        bookmarks,
                        Optional.of("job"),
                        Optional.of(reject -> given.add(reject.message().toString())),
                        EagerScan::of,
                        new Shared(),
                        new Cancellation());
        try (ChangeReader reader =
                new FolderSource(files, root, Optional.empty()).follow(request).orElseThrow()) {
            Optional<ChangeReader.Chunk> chunk = Optional.empty();
            while (chunk.isEmpty() && !reader.hasEnded()) {
                chunk = reader.poll(Duration.ZERO);
            }
            for (Batch rows : chunk.map(ChangeReader.Chunk::rows).stream().toList()) {
                for (int row = 0; row < rows.rowCount(); row++) {
                    given.add(String.valueOf(rows.column(0).get(row)));
                }
            }
            reader.savePosition();
        }
    }

    /// Parses as far ahead of its reader as can be, in batches of two lines.
    private record EagerScan(Deque<Batch> batches) implements ChangeReader {
        static EagerScan of(TableSource table) {
            Deque<Batch> batches = new ArrayDeque<>();
            try (Source source =
                    table.open(new ScanRequest(List.of(0), List.of(), 2, new Cancellation()))) {
                for (var morsel = source.claim(); morsel.isPresent(); morsel = source.claim()) {
                    morsel.get().read(batches::add);
                }
            }
            return new EagerScan(batches);
        }

        @Override
        public Optional<Chunk> poll(Duration patience) {
            return Optional.ofNullable(batches.poll()).map(rows -> new Chunk(0, rows));
        }

        @Override
        public boolean hasEnded() {
            return batches.isEmpty();
        }

        @Override
        public boolean hasCaughtUp() {
            return hasEnded();
        }

        @Override
        public void savePosition() {}

        @Override
        public void close() {}
    }
}
