package dev.tarn.connector.folder.write;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.WriteRequest;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.KeyIndex;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/// Deals a job's rows out to the folders of their partitions.
final class FolderWriter implements ChangeWriter {
    private final FolderTarget target;
    private final Function<List<Value>, Path> findFolder;
    private final Drafts drafts;
    private final PartFiles files;
    private final Optional<OpenPartitions> uncommitted;
    private final Duration epoch;

    /// Of the partitions that have got rows in this epoch.
    private final Map<List<Value>, Path> folders = new HashMap<>();

    private long watermarkMicros = Long.MIN_VALUE;
    private long lastWriteNanos;

    FolderWriter(FolderTarget target, WriteRequest request) {
        this.target = target;
        findFolder = target.folders().get();
        epoch = target.rolling().epoch(target.semantics());
        drafts = new Drafts(target.root(), request);
        files = new PartFiles(target, drafts, request.cancellation());
        uncommitted =
                target.commit()
                        .map(commit ->
                                new OpenPartitions(commit, target.paths(), request.bookmarks()));
        // A table that has got no rows is empty, and not missing.
        drafts.makeFolder(target.root());
    }

    @Override
    public void write(Batch changes) {
        if (changes.rowCount() == 0) {
            return;
        }
        Batch stored = weighted(changes.withColumns(columnsOf(changes, target.storedFields())));
        List<Field> key = target.paths().key();
        if (key.isEmpty()) {
            files.add(folderOf(List.of()), stored);
        } else {
            List<Type> types = key.stream().map(Field::type).toList();
            List<Vector> keys = columnsOf(changes, key);
            for (int[] rows : rowsOfEachKey(types, keys)) {
                files.add(folderOf(Vectors.valuesAt(types, keys, rows[0])), stored.filter(rows));
            }
        }
        lastWriteNanos = System.nanoTime();
    }

    @Override
    public void advance(long micros) {
        watermarkMicros = micros;
    }

    @Override
    public void prepare() {
        files.finish();
        folders.clear();
        // These are renamed after the rows that they announce.
        for (Path success :
                uncommitted.map(open -> open.takeDue(watermarkMicros)).orElse(List.of())) {
            try (FileChannel empty = drafts.create(success)) {
                empty.force(true);
            } catch (IOException e) {
                throw FilePaths.failure("write", success, e);
            }
        }
        drafts.prepare();
    }

    @Override
    public void publish() {
        drafts.publish();
    }

    @Override
    public Duration leastEpoch() {
        Duration pause = Duration.ofNanos(System.nanoTime() - lastWriteNanos);
        boolean isInactive =
                target.rolling()
                        .inactivity()
                        .filter(longest -> pause.compareTo(longest) >= 0)
                        .isPresent();
        return folders.isEmpty() || isInactive ? Duration.ZERO : epoch;
    }

    @Override
    public void close() {
        try (drafts) {
            files.close();
        }
    }

    private Path folderOf(List<Value> partition) {
        return folders.computeIfAbsent(
                partition,
                _ -> {
                    Path folder = findFolder.apply(partition);
                    uncommitted.ifPresent(open -> open.add(partition, folder));
                    return folder;
                });
    }

    private List<Vector> columnsOf(Batch rows, List<Field> wanted) {
        return wanted.stream().map(target.fields()::indexOf).map(rows::column).toList();
    }

    private Batch weighted(Batch rows) {
        if (target.mode() == ChangeMode.APPEND || rows.weights().isPresent()) {
            return rows;
        }
        long[] ones = new long[rows.rowCount()];
        Arrays.fill(ones, 1);
        return rows.withWeights(LongVector.of(ones));
    }

    private static int[][] rowsOfEachKey(List<Type> types, List<Vector> keys) {
        KeyIndex index = KeyIndex.of(types);
        int[] ids = index.add(keys);
        int[] counts = new int[index.size()];
        for (int id : ids) {
            counts[id]++;
        }
        int[][] rows = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
        for (int row = ids.length - 1; row >= 0; row--) {
            rows[ids[row]][--counts[ids[row]]] = row;
        }
        return rows;
    }
}
