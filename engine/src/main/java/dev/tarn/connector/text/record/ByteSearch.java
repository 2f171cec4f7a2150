package dev.tarn.connector.text.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.type.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.util.Arrays;

/// Searches bytes eight at a time. A search that finds nothing gives the end of its range.
public final class ByteSearch {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteSearch() {}

    public static int find(byte[] bytes, int from, int to, byte wanted) {
        int at = from;
        while (at <= to - Long.BYTES && matches((long) WORDS.get(bytes, at), wanted) == 0) {
            at += Long.BYTES;
        }
        return findEither(bytes, at, to, wanted, wanted);
    }

    /// Finds the start of `wanted`, which is not empty.
    public static int find(byte[] bytes, int from, int to, Bytes wanted) {
        int at = find(bytes, from, to, wanted.at(0));
        for (; at + wanted.length() <= to; at = find(bytes, at + 1, to, wanted.at(0))) {
            if (Arrays.equals(
                    bytes,
                    at,
                    at + wanted.length(),
                    wanted.array(),
                    wanted.offset(),
                    wanted.end())) {
                return at;
            }
        }
        return to;
    }

    public static int findEither(byte[] bytes, int from, int to, byte first, byte second) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long found = matches(word, first) | matches(word, second);
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < to && bytes[at] != first && bytes[at] != second) {
            at++;
        }
        return at;
    }

    /// Finds `delimiter`, CR or LF.
    public static int findFieldEnd(byte[] bytes, int from, int to, byte delimiter) {
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(bytes, at);
            long found =
                    matches(word, delimiter)
                            | matches(word, (byte) '\n')
                            | matches(word, (byte) '\r');
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
        while (at < to && bytes[at] != delimiter && !Lines.isBreak(bytes[at])) {
            at++;
        }
        return at;
    }

    static int count(byte[] bytes, int from, int to, byte wanted) {
        int count = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            count += Long.bitCount(matches((long) WORDS.get(bytes, at), wanted));
        }
        for (; at < to; at++) {
            count += bytes[at] == wanted ? 1 : 0;
        }
        return count;
    }

    public static boolean isUtf8(byte[] bytes, int from, int to) {
        int at = from;
        while (at <= to - Long.BYTES && ((long) WORDS.get(bytes, at) & HIGH_BITS) == 0) {
            at += Long.BYTES;
        }
        while (at < to && bytes[at] >= 0) {
            at++;
        }
        if (at == to) {
            return true;
        }
        var rest = ByteBuffer.wrap(bytes, at, to - at);
        return !UTF_8.newDecoder()
                .decode(rest, CharBuffer.allocate(rest.remaining()), true)
                .isError();
    }

    /// The high bit of each byte of `word` that equals `wanted` (Warren, Hacker's Delight, 6-1).
    private static long matches(long word, byte wanted) {
        long difference = word ^ (ONES * (wanted & 0xFF));
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }
}
