package dev.tarn.connector.folder.read;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.text.record.Lines;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/// Looks at a file's bytes without parsing them.
final class FileContent {
    private static final int BUFFER_BYTES = 1 << 16;

    private FileContent() {}

    /// That of the first `byteCount` bytes.
    static long checksum(Path file, long byteCount, Cancellation cancellation) {
        var checksum = new CRC32C();
        var buffer = ByteBuffer.allocate(Math.clamp(byteCount, 1, BUFFER_BYTES));
        try (FileChannel channel = FileChannel.open(file)) {
            long left = byteCount;
            while (left > 0
                    && channel.read(buffer.clear().limit((int) Math.min(left, buffer.capacity())))
                            > 0) {
                cancellation.check();
                left -= buffer.position();
                checksum.update(buffer.flip());
            }
        } catch (IOException e) {
            throw FilePaths.failure("read", file, e);
        }
        return checksum.getValue();
    }

    /// Whether a line break lies on either side of the cut after `byteCount` bytes, which are at
    /// least one.
    static boolean endsLine(Path file, long byteCount) {
        var around = ByteBuffer.allocate(2);
        try (FileChannel channel = FileChannel.open(file)) {
            channel.read(around, byteCount - 1);
        } catch (NoSuchFileException _) {
            return false;
        } catch (IOException e) {
            throw FilePaths.failure("read", file, e);
        }
        return Lines.isBreak(around.get(0)) || Lines.isBreak(around.get(1));
    }
}
