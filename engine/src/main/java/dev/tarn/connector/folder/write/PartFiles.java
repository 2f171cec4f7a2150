package dev.tarn.connector.folder.write;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.TableSink;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/// Gathers each folder's rows into blocks, and writes those to its newest file. However many
/// folders there are, it holds a bounded number of bytes and of open files.
final class PartFiles implements AutoCloseable {
    private static final int MOST_OPEN_FILES = 16;
    private static final long MOST_WAITING_BYTES = 32L << 20;

    /// What a batch costs besides its values.
    private static final long BATCH_BYTES = 512;

    /// A file passes its size by no more than a block.
    private static final int LEAST_BLOCKS_PER_FILE = 4;

    private static final class Waiting {
        final List<Batch> batches = new ArrayList<>();
        long rowCount;
        long byteCount;
    }

    private final FolderTarget target;
    private final Drafts drafts;
    private final int blockRows;
    private final Cancellation cancellation;
    private final Map<Path, Waiting> waiting = new LinkedHashMap<>();

    /// The one that was written longest ago comes first.
    private final SequencedMap<Path, PartFile> open = new LinkedHashMap<>();

    private long waitingBytes;

    PartFiles(FolderTarget target, Drafts drafts, Cancellation cancellation) {
        this.target = target;
        this.drafts = drafts;
        this.cancellation = cancellation;
        try (TableSink trial = target.trial()) {
            blockRows = Math.max(trial.blockRows(), Batch.DEFAULT_ROWS);
        }
    }

    /// @param rows with weights, if the format takes changes
    void add(Path folder, Batch rows) {
        Waiting own = waiting.computeIfAbsent(folder, _ -> new Waiting());
        Batch kept = rows.flattened();
        long byteCount = kept.retainedBytes() + BATCH_BYTES;
        own.batches.add(kept);
        own.rowCount += kept.rowCount();
        own.byteCount += byteCount;
        waitingBytes += byteCount;
        if (own.rowCount >= blockRows) {
            flush(folder);
        }
        if (waitingBytes > MOST_WAITING_BYTES) {
            flushLargest();
        }
    }

    /// Leaves every row in a file that is whole and synced.
    void finish() {
        // Those whose files are open go first, so that none is closed only to start another.
        for (Path folder : List.copyOf(open.keySet())) {
            finish(folder);
        }
        List.copyOf(waiting.keySet()).forEach(this::finish);
    }

    @Override
    public void close() {
        open.values().forEach(PartFile::close);
    }

    private void finish(Path folder) {
        flush(folder);
        Optional.ofNullable(open.remove(folder)).ifPresent(PartFile::finish);
    }

    private void flushLargest() {
        Comparator<Map.Entry<Path, Waiting>> bySize =
                Comparator.comparingLong(each -> each.getValue().byteCount);
        for (Path folder :
                waiting.entrySet().stream()
                        .sorted(bySize.reversed())
                        .map(Map.Entry::getKey)
                        .toList()) {
            if (waitingBytes > MOST_WAITING_BYTES / 2) {
                flush(folder);
            }
        }
    }

    private void flush(Path folder) {
        Waiting own = waiting.remove(folder);
        if (own == null) {
            return;
        }
        waitingBytes -= own.byteCount;
        Batch rows = joined(own.batches);
        long fileBytes = target.rolling().fileBytes();
        long rowBytes = Math.ceilDiv(own.byteCount, own.rowCount);
        int mostRows = Math.clamp(fileBytes / LEAST_BLOCKS_PER_FILE / rowBytes, 1, blockRows);
        // Blocks of one size, since a columnar file would keep a small last one as it is.
        int step = Math.ceilDiv(rows.rowCount(), Math.ceilDiv(rows.rowCount(), mostRows));
        for (int from = 0; from < rows.rowCount(); from += step) {
            cancellation.check();
            PartFile file = fileIn(folder);
            file.write(rows.slice(from, Math.min(rows.rowCount(), from + step)));
            if (file.byteCount() >= fileBytes) {
                open.remove(folder);
                file.finish();
            }
        }
    }

    private PartFile fileIn(Path folder) {
        PartFile file = open.get(folder);
        if (file == null) {
            if (open.size() == MOST_OPEN_FILES) {
                open.pollFirstEntry().getValue().finish();
            }
            file = new PartFile(folder, target.format(), target.storedFields(), drafts);
        }
        open.putLast(folder, file);
        return file;
    }

    private Batch joined(List<Batch> batches) {
        Batch rows =
                Batch.concat(target.storedFields().stream().map(Field::type).toList(), batches);
        if (target.mode() == ChangeMode.APPEND) {
            return rows;
        }
        List<LongVector> weights =
                batches.stream().map(batch -> batch.weights().orElseThrow()).toList();
        return rows.withWeights((LongVector) Vectors.concat(IntegerType.BIGINT, weights));
    }
}
