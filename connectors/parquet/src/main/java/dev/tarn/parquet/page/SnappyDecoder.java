package dev.tarn.parquet.page;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Unpacks Snappy. A page of numbers has a literal and a copy of a few bytes for each, and moving
/// those as single words beats the native library (`bench/run tpch --parquet`). A tag's low two
/// bits give its kind:
///
/// ```
/// 0  a literal: length - 1 in six bits, where 60 to 63 say that 1 to 4 more bytes hold it
/// 1  a copy: length - 4 in three bits, and a distance in the other three and one more byte
/// 2  a copy: length - 1 in six bits, and a distance in two more bytes
/// 3  the same with four more bytes
/// ```
final class SnappyDecoder {
    private static final VarHandle WORDS =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LONGEST_IN_TAG = 60;

    private SnappyDecoder() {}

    /// False unless `packed` stands for just `length` bytes. Both arrays need a page's padding.
    static boolean decode(PageBytes packed, byte[] target, int length) throws IOException {
        PageBytes tags = packed.copy();
        return tags.nextVarint() == length
                && decode(
                        tags.array(),
                        tags.position(),
                        tags.position() + tags.remaining(),
                        target,
                        length);
    }

    private static boolean decode(byte[] source, int start, int end, byte[] target, int length) {
        int position = start;
        int written = 0;
        while (position < end && written < length) {
            long word = (long) WORDS.get(source, position);
            int tag = (int) word & 0xFF;
            int count = (tag >>> 2) + 1;
            long following = word >>> Byte.SIZE;
            position++;
            if ((tag & 3) == 0) {
                if (count < Long.BYTES) {
                    WORDS.set(target, written, following);
                } else {
                    if (count > LONGEST_IN_TAG) {
                        int lengthBytes = count - LONGEST_IN_TAG;
                        count = (int) (following & ((1L << (Byte.SIZE * lengthBytes)) - 1)) + 1;
                        position += lengthBytes;
                    }
                    System.arraycopy(source, position, target, written, count);
                }
                position += count;
            } else {
                int distance;
                if ((tag & 3) == 1) {
                    count = ((tag >>> 2) & 7) + 4;
                    distance = ((tag >>> 5) << Byte.SIZE) | ((int) following & 0xFF);
                    position++;
                } else {
                    distance = (tag & 3) == 2 ? (char) following : (int) following;
                    position += (tag & 3) == 2 ? Short.BYTES : Integer.BYTES;
                }
                if (distance <= 0) {
                    return false;
                }
                repeat(target, written, distance, count);
            }
            written += count;
        }
        return position == end && written == length;
    }

    /// A copy may overlap what it writes, and then repeats it.
    private static void repeat(byte[] bytes, int start, int distance, int count) {
        if (distance >= Long.BYTES) {
            WORDS.set(bytes, start, (long) WORDS.get(bytes, start - distance));
            for (int at = start + Long.BYTES; at < start + count; at += Long.BYTES) {
                WORDS.set(bytes, at, (long) WORDS.get(bytes, at - distance));
            }
        } else {
            for (int at = start; at < start + count; at++) {
                bytes[at] = bytes[at - distance];
            }
        }
    }
}
