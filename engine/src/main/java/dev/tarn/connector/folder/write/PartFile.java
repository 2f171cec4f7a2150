package dev.tarn.connector.folder.write;

import dev.tarn.connector.TableSink;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.Output;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/// One file that is being written.
final class PartFile implements AutoCloseable {
    private final Path target;
    private final FileChannel channel;
    private final TableSink sink;

    PartFile(Path folder, FileFormat format, List<Field> fields, Drafts drafts) {
        target = folder.resolve(drafts.nextName(format.extension()));
        try {
            channel = drafts.create(target);
        } catch (IOException e) {
            throw FilePaths.failure("write", target, e);
        }
        try {
            sink =
                    format.write(
                            new Output(target.toString(), Channels.newOutputStream(channel)),
                            fields);
        } catch (RuntimeException e) {
            closeChannel();
            throw e;
        }
    }

    void write(Batch block) {
        sink.encode(block).append();
    }

    long byteCount() {
        try {
            return channel.position();
        } catch (IOException e) {
            throw FilePaths.failure("write", target, e);
        }
    }

    /// Writes its last bytes, and syncs and closes it.
    void finish() {
        try (this) {
            sink.commit();
            channel.force(false);
        } catch (IOException e) {
            throw FilePaths.failure("write", target, e);
        }
    }

    @Override
    public void close() {
        try {
            sink.close();
        } finally {
            closeChannel();
        }
    }

    private void closeChannel() {
        try {
            channel.close();
        } catch (IOException e) {
            throw FilePaths.failure("close", target, e);
        }
    }
}
