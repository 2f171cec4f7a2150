package dev.tarn.storage.block;

import dev.tarn.type.Field;
import dev.tarn.type.Layout;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;

/// Checks that bytes are a block of some type and size, so that the decoders can trust them and
/// test nothing. A checksum only says that they are the bytes that were written.
public final class BlockCheck {
    private static final int STRETCH_ROWS = 1 << 14;

    private final ByteBuffer in;

    private BlockCheck(ByteBuffer in) {
        this.in = in;
    }

    /// What is wrong with a block, if anything. It leaves the buffer as it is.
    public static Optional<String> problemOf(ByteBuffer block, Type type, int rowCount) {
        ByteBuffer in = block.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        try {
            new BlockCheck(in).block(type, rowCount);
            return in.hasRemaining() ? Optional.of("is too long") : Optional.empty();
        } catch (BufferUnderflowException _) {
            return Optional.of("is too short");
        } catch (IOException malformed) {
            return Optional.of("has " + malformed.getMessage());
        }
    }

    private void block(Type type, int rowCount) throws IOException {
        int encoding = in.get();
        if (encoding != Blocks.DICTIONARY || type.layout() != Layout.BYTES) {
            flat(encoding, type, rowCount);
            return;
        }
        // The entries differ from each other, so they cannot outnumber the bytes.
        int entryCount = count(in.remaining());
        flat(in.get(), type, entryCount);
        require(packed(rowCount).areBelow(entryCount, rowCount), "an id outside its dictionary");
    }

    private void flat(int firstByte, Type type, int rowCount) throws IOException {
        int encoding = firstByte;
        if (encoding == Blocks.NULLABLE) {
            skip(in.getInt());
            encoding = in.get();
        }
        require(Blocks.suits(encoding, type.layout()), "an encoding that does not suit its type");
        switch (encoding) {
            case Blocks.INTEGER -> longs(rowCount);
            case Blocks.WIDE -> {
                longs(rowCount);
                longs(rowCount);
            }
            case Blocks.DOUBLE -> skip((long) Double.BYTES * rowCount);
            case Blocks.BYTES -> bytes(rowCount);
            case Blocks.SYMBOLS -> symbols(rowCount);
            case Blocks.LIST -> block(ListBlock.elementOf(type), offsets(rowCount));
            default -> fields((StructType) type, rowCount);
        }
    }

    /// Gives their number.
    private int bytes(int rowCount) throws IOException {
        int byteCount = offsets(rowCount);
        skip((long) byteCount + Long.BYTES);
        return byteCount;
    }

    /// The decoder stops at the stated length, so codes that stand for more or less do no harm.
    private void symbols(int rowCount) throws IOException {
        SymbolTable table = SymbolTable.open(in);
        for (int code = 0; code < table.size(); code++) {
            int length = table.symbol(code).length();
            require(length > 0 && length <= Long.BYTES, "a symbol of an impossible length");
        }
        PackedLongs lengths = packed(rowCount);
        long unclaimed = (long) Long.BYTES * bytes(rowCount);
        require(lengths.areBelow(Integer.MAX_VALUE, rowCount), "an impossible length");
        for (int from = 0; from < rowCount; from += STRETCH_ROWS) {
            unclaimed -= sumOf(lengths.read(from, Math.min(rowCount, from + STRETCH_ROWS)));
        }
        require(unclaimed >= 0, "more text than its codes can stand for");
    }

    private void fields(StructType type, int rowCount) throws IOException {
        require(in.getInt() == type.fields().size(), "another number of fields than its type");
        for (Field field : type.fields()) {
            block(field.type(), rowCount);
        }
    }

    private void longs(int count) throws IOException {
        int encoding = in.get();
        if (encoding == Longs.PACKED) {
            packed(count);
            return;
        }
        require(encoding == Longs.RUN_LENGTH, "an unknown encoding of integers");
        int runCount = count(count);
        require(runCount > 0 && lastOfRising(runCount, 1) == count, "runs that miss its end");
        packed(runCount);
    }

    /// Gives the end of the last row.
    private int offsets(int rowCount) throws IOException {
        return lastOfRising(rowCount + 1, 0);
    }

    /// Passes numbers that rise from zero by at least `step` each, and gives the last.
    private int lastOfRising(int count, int step) throws IOException {
        PackedLongs numbers = packed(count);
        // Without any bits they are all equal, and may be very many.
        int checked = numbers.width() == 0 ? Math.min(count, 2) : count;
        long last = 0;
        for (int from = 0; from < checked; from += STRETCH_ROWS) {
            long[] stretch =
                    numbers.read(from, (int) Math.min(checked, (long) from + STRETCH_ROWS));
            require(rise(last, stretch, step), "offsets that are out of order");
            last = stretch[stretch.length - 1];
            require(last < Integer.MAX_VALUE, "an impossible offset");
        }
        return (int) last;
    }

    private static long sumOf(long[] numbers) {
        long sum = 0;
        for (long number : numbers) {
            sum += number;
        }
        return sum;
    }

    private static boolean rise(long start, long[] numbers, int step) {
        long signs = 0;
        long previous = start;
        for (long number : numbers) {
            signs |= number | (number - previous - step);
            previous = number;
        }
        return signs >= 0;
    }

    private PackedLongs packed(int count) throws IOException {
        long base = in.getLong();
        int width = in.get();
        require(PackedLongs.isWidth(width), "an impossible width");
        return new PackedLongs(skip(PackedLongs.byteCount(count, width)), base, width);
    }

    private int count(int most) throws IOException {
        int count = in.getInt();
        require(count >= 0 && count <= most, "an impossible count");
        return count;
    }

    private ByteBuffer skip(long byteCount) throws IOException {
        require(byteCount >= 0 && byteCount <= in.remaining(), "a length that runs past its end");
        return BlockOutput.section(in, byteCount);
    }

    private static void require(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException(otherwise);
        }
    }
}
