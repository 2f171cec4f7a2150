package dev.tarn.storage.block;

import dev.tarn.vector.BytesVector;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/// Strings as the codes of a [SymbolTable]. Each row can be decoded by itself.
///
/// ```
/// | symbols | each row's length: packed | the codes of each row: as in a block of bytes |
/// ```
record SymbolBlock(SymbolTable symbols, PackedLongs lengths, BytesBlock codes)
        implements BlockReader {
    /// Less text does not repay the search for symbols, and shorter values their extra length.
    private static final int FEWEST_BYTES = 1 << 16;

    /// Codes may take twice as many, and must fit an array.
    private static final int MOST_BYTES = 1 << 29;

    private static final int SHORTEST_MEAN_BYTES = 12;
    private static final double MOST_SHARE = 0.7;

    /// Text, and its codes.
    record Coded(BytesVector text, SymbolTable symbols, BytesVector codes) {
        void write(BlockOutput out) {
            long[] lengths = new long[text.size()];
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] = text.lengthAt(row);
            }
            symbols.write(out);
            PackedLongs.write(lengths, out);
            BytesBlock.write(codes, out);
        }
    }

    /// Empty unless codes save enough to be worth decoding.
    static Optional<Coded> tryEncode(BytesVector text) {
        int byteCount = byteCountOf(text);
        if (byteCount < FEWEST_BYTES
                || byteCount > MOST_BYTES
                || byteCount < (long) SHORTEST_MEAN_BYTES * text.size()) {
            return Optional.empty();
        }
        return SymbolLearner.learn(text, MOST_SHARE)
                .map(symbols -> new Coded(text, symbols, encode(text, new SymbolEncoder(symbols))))
                // The sample may have missed a few long values of another kind.
                .filter(coded -> byteCountOf(coded.codes()) <= MOST_SHARE * byteCount);
    }

    private static BytesVector encode(BytesVector text, SymbolEncoder encoder) {
        byte[] codes = new byte[byteCountOf(text) / 2];
        int[] offsets = new int[text.size() + 1];
        for (int row = 0; row < text.size(); row++) {
            long mostBytes = offsets[row] + 2L * text.lengthAt(row);
            if (mostBytes > codes.length) {
                codes = Arrays.copyOf(codes, Capacity.grow(codes.length, mostBytes));
            }
            offsets[row + 1] = encoder.encode(text, row, codes, offsets[row]);
        }
        return new BytesVector(codes, offsets, Nulls.NONE);
    }

    static SymbolBlock open(ByteBuffer in, int rowCount) {
        SymbolTable symbols = SymbolTable.open(in);
        PackedLongs lengths = PackedLongs.open(in, rowCount);
        return new SymbolBlock(symbols, lengths, BytesBlock.open(in, rowCount));
    }

    @Override
    public Vector read(int from, int to) {
        return decode(codes.read(from, to), lengths.readInts(from, to, 0));
    }

    @Override
    public Vector take(int first, int[] rows) {
        return decode(codes.take(first, rows), lengths.takeInts(first, rows));
    }

    /// The rows' codes lie end to end, so one loop decodes them all.
    private BytesVector decode(BytesVector coded, int[] rowLengths) {
        int[] offsets = new int[rowLengths.length + 1];
        long byteCount = 0;
        for (int row = 0; row < rowLengths.length; row++) {
            byteCount += rowLengths[row];
            offsets[row + 1] = (int) byteCount;
        }
        byte[] text = new byte[Capacity.checked(byteCount + BytesBlock.SLACK_BYTES)];
        symbols.decode(
                coded.data(),
                coded.offsets()[0],
                coded.offsets()[coded.size()],
                text,
                (int) byteCount);
        return new BytesVector(text, offsets, Nulls.NONE);
    }

    private static int byteCountOf(BytesVector text) {
        return text.offsets()[text.size()] - text.offsets()[0];
    }
}
