package dev.tarn.connector.text.record;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.Input;
import dev.tarn.error.SqlError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/// Reads the next chunk whenever a worker asks for one, so memory is bounded by the workers.
final class TextScan implements Source {
    private final TextTable table;
    private final ScanRequest request;
    private final Iterator<Input> files;
    private final long estimatedBytes;
    private final Optional<BadRowQueue> badRows;
    private @Nullable Chunker chunker;
    private TextFormat.@Nullable Records body;
    private String file = "";
    private long finishedBytes;
    private boolean failed;
    private boolean ended;

    TextScan(TextTable table, ScanRequest request) {
        this.table = table;
        this.request = request;
        files = table.files().iterator();
        estimatedBytes = table.estimatedBytes();
        badRows =
                table.format()
                        .openBadRows()
                        .or(() -> request.rejects().map(BadRows::rejectingTo))
                        .map(BadRowQueue::new);
    }

    @Override
    public Optional<Morsel> claim() {
        try {
            return failed ? Optional.empty() : next();
        } catch (IOException e) {
            return failing(FilePaths.failure("read", file, e));
        } catch (SqlError e) {
            return failing(e);
        }
    }

    /// A failure takes its place among the morsels, so that one in an earlier line still wins.
    private Optional<Morsel> failing(SqlError failure) {
        failed = true;
        return Optional.of(_ -> {
            throw failure;
        });
    }

    private Optional<Morsel> next() throws IOException {
        while (true) {
            request.cancellation().check();
            if (chunker != null && body != null) {
                Optional<Chunk> chunk = chunker.take(body.recordEnds(), table.morselBytes());
                if (chunk.isPresent()) {
                    return Optional.of(
                            switch (body) {
                                case TextFormat.Body rows -> morselOf(chunk.get(), rows);
                                case TextFormat.Messages messages ->
                                        morselOf(chunk.get(), messages);
                            });
                }
                closeFile();
            }
            if (!files.hasNext()) {
                ended = true;
                return Optional.empty();
            }
            Input input = files.next();
            file = input.name();
            chunker = Chunker.open(input, table.format().charset());
            body = table.format().start(chunker);
        }
    }

    private Morsel morselOf(Chunk chunk, TextFormat.Messages messages) {
        if (badRows.isEmpty()) {
            return messages.morsel(
                    chunk,
                    request,
                    bad -> {
                        throw bad.cause();
                    });
        }
        BadRowQueue queue = badRows.get();
        int ticket = queue.nextTicket();
        return out -> {
            List<BadRows.BadRow> bad = new ArrayList<>();
            messages.morsel(chunk, request, bad::add).read(out);
            queue.report(ticket, bad, messages.recordEnds().countLines(chunk.bytes()));
        };
    }

    private Morsel morselOf(Chunk chunk, TextFormat.Body rows) {
        // Fields keep their order unless a header has matched them by name, and so told them apart.
        List<Integer> columns =
                rows.fields().equals(table.fields())
                        ? request.columns()
                        : request.columns().stream()
                                .map(column -> rows.fields().indexOf(table.fields().get(column)))
                                .toList();
        var morsel = new ChunkMorsel(chunk, table.format(), rows, columns, request.batchRows());
        return badRows.isPresent() ? new SiftingMorsel(morsel, badRows.get()) : morsel;
    }

    @Override
    public OptionalDouble progress() {
        long consumed = finishedBytes + (chunker == null ? 0 : chunker.consumedBytes());
        return estimatedBytes == 0
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.min(1, (double) consumed / estimatedBytes));
    }

    @Override
    public void close() {
        try {
            closeFile();
        } finally {
            badRows.ifPresent(queue -> queue.close(ended));
        }
    }

    private void closeFile() {
        if (chunker == null) {
            return;
        }
        try (Chunker finished = chunker) {
            finishedBytes += finished.consumedBytes();
            chunker = null;
        } catch (IOException e) {
            throw FilePaths.failure("close", file, e);
        }
    }
}
