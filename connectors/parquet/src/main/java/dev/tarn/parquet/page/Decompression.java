package dev.tarn.parquet.page;

import com.github.luben.zstd.Zstd;
import dev.tarn.error.SqlError;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

final class Decompression {
    /// Hadoop puts two lengths before each block of LZ4.
    private static final int HADOOP_HEADER_BYTES = 2 * Integer.BYTES;

    private Decompression() {}

    static PageBytes of(
            CompressionCodec codec, PageBytes packed, int length, IntFunction<PageBytes> room)
            throws IOException {
        if (codec == CompressionCodec.UNCOMPRESSED || packed.remaining() == 0) {
            return packed;
        }
        PageBytes page = room.apply(length);
        byte[] source = packed.array();
        int start = packed.position();
        int count = packed.remaining();
        byte[] target = page.array();
        long found =
                switch (codec) {
                    case SNAPPY -> SnappyDecoder.decode(packed, target, length) ? length : -1;
                    case ZSTD -> Zstd.decompressByteArray(target, 0, length, source, start, count);
                    case GZIP ->
                            readAll(
                                    new GZIPInputStream(
                                            new ByteArrayInputStream(source, start, count),
                                            Math.min(count, 1 << 16)),
                                    target,
                                    length);
                    case BROTLI ->
                            readAll(
                                    new BrotliInputStream(
                                            new ByteArrayInputStream(source, start, count)),
                                    target,
                                    length);
                    case LZ4_RAW -> lz4(source, start, count, target, 0);
                    case LZ4 ->
                            hadoopLz4(source, start, count, target, length)
                                    ? length
                                    : lz4(source, start, count, target, 0);
                    default -> throw SqlError.unsupported(codec + " compression");
                };
        if (found != length) {
            throw new IOException("a page does not have the size that its header gives");
        }
        return page;
    }

    private static int readAll(InputStream stream, byte[] target, int length) throws IOException {
        try (stream) {
            return stream.readNBytes(target, 0, length + 1);
        }
    }

    private static int lz4(byte[] source, int start, int count, byte[] target, int offset) {
        return LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(source, start, count, target, offset);
    }

    /// False if the lengths do not add up: older Arrow wrote bare blocks under the same name.
    private static boolean hadoopLz4(
            byte[] source, int start, int count, byte[] target, int length) {
        ByteBuffer blocks = ByteBuffer.wrap(source, start, count);
        int done = 0;
        while (blocks.remaining() >= HADOOP_HEADER_BYTES) {
            int unpacked = blocks.getInt();
            int packed = blocks.getInt();
            if (unpacked < 0
                    || unpacked > length - done
                    || packed < 0
                    || packed > blocks.remaining()) {
                return false;
            }
            done += lz4(source, blocks.position(), packed, target, done);
            blocks.position(blocks.position() + packed);
        }
        return done == length;
    }
}
