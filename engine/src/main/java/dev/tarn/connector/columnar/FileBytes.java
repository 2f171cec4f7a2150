package dev.tarn.connector.columnar;

import dev.tarn.connector.file.Compression;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.Input;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/// The bytes of an input, to be read in any order. It holds nothing open.
public final class FileBytes {
    /// The JDK copies through a buffer of the size of the read, which each thread then keeps.
    private static final int LARGEST_READ_BYTES = 1 << 18;

    private final String name;
    private final String format;
    private final long size;
    private final Step<Reader> opener;

    /// One thread's access.
    public interface Reader extends Closeable {
        void readFully(long position, byte[] target, int offset, int length) throws IOException;

        /// The bytes from `start` up to `end`, with no buffer.
        default InputStream stream(long start, long end) {
            return new RangeStream(this, start, end);
        }

        @Override
        default void close() throws IOException {}
    }

    @FunctionalInterface
    public interface Step<T> {
        T run() throws IOException;
    }

    private FileBytes(String name, String format, long size, Step<Reader> opener) {
        this.name = name;
        this.format = format;
        this.size = size;
        this.opener = opener;
    }

    /// An input that can only be read from its start, such as a pipe, is held in memory.
    static FileBytes of(Input input, String format) {
        String name = input.name();
        try {
            if (input instanceof Input.File(Path path, _, _)
                    && input.isRepeatable()
                    && Compression.ofName(name).isEmpty()) {
                Version version = Version.of(path);
                return new FileBytes(name, format, version.size(), () -> open(path, version));
            }
            try (InputStream stream = input.open()) {
                byte[] all = stream.readAllBytes();
                Reader reader =
                        (position, target, offset, length) ->
                                System.arraycopy(
                                        all, Math.toIntExact(position), target, offset, length);
                return new FileBytes(name, format, all.length, () -> reader);
            }
        } catch (IOException e) {
            throw FilePaths.failure("read", name, e);
        }
    }

    public String name() {
        return name;
    }

    public long size() {
        return size;
    }

    public Reader open() {
        try {
            return opener.run();
        } catch (IOException e) {
            throw FilePaths.failure("read", name, e);
        }
    }

    /// Runs a step that trusts the file's bytes, and blames the file if that fails. Decoders and
    /// their libraries meet damage as any kind of exception, an index out of bounds most often.
    public <T> T decoding(Step<T> step) {
        try {
            return step.run();
        } catch (SqlError e) {
            throw e.within("cannot read '" + name + "'");
        } catch (IOException | RuntimeException e) {
            String cause =
                    e instanceof IOException && e.getMessage() != null ? ": " + e.getMessage() : "";
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "'%s' is damaged, or is not %s%s",
                            name,
                            format,
                            cause)
                    .causedBy(e);
        }
    }

    private record Version(long size, FileTime modified, @Nullable Object identity) {
        static Version of(Path path) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return new Version(
                    attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
        }
    }

    private static Reader open(Path path, Version version) throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            // One file's footer would find nonsense in another's bytes.
            if (!Version.of(path).equals(version)) {
                throw new IOException("it changed while it was being read");
            }
            return new ChannelReader(channel);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private record ChannelReader(FileChannel channel) implements Reader {
        @Override
        public void readFully(long position, byte[] target, int offset, int length)
                throws IOException {
            for (int done = 0; done < length; ) {
                var part =
                        ByteBuffer.wrap(
                                target, offset + done, Math.min(length - done, LARGEST_READ_BYTES));
                int count = channel.read(part, position + done);
                if (count < 0) {
                    throw new EOFException("it is cut short");
                }
                done += count;
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
