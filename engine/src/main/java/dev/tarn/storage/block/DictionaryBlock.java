package dev.tarn.storage.block;

import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.RowBits;
import dev.tarn.vector.Vector;
import dev.tarn.vector.key.Hashing;
import dev.tarn.vector.key.KeyIndex;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Strings with few distinct values. NULL is an entry like any other.
///
/// ```
/// | entry count: 4 | entries: a block | each row's entry: packed |
/// ```
record DictionaryBlock(FlatVector dictionary, PackedLongs ids) implements BlockReader {
    private static final int MIN_ROWS_PER_ENTRY = 4;
    private static final int SAMPLE_ROWS = 2048;

    /// The values with each distinct one listed once, unless there are too many of those.
    static Optional<DictionaryVector> tryBuild(Type type, Vector vector) {
        if (vector.size() > SAMPLE_ROWS * MIN_ROWS_PER_ENTRY && seemsUnique(type, vector)) {
            return Optional.empty();
        }
        int[] ids = new int[vector.size()];
        KeyIndex entries = KeyIndex.of(List.of(type));
        for (int from = 0; from < ids.length; from += Batch.DEFAULT_ROWS) {
            int to = Math.min(ids.length, from + Batch.DEFAULT_ROWS);
            System.arraycopy(entries.add(List.of(vector.slice(from, to))), 0, ids, from, to - from);
            if (entries.size() > ids.length / MIN_ROWS_PER_ENTRY) {
                return Optional.empty();
            }
        }
        int[] firstRows = KeyIndex.firstRows(ids, 0, entries.size());
        return Optional.of(new DictionaryVector(vector.take(firstRows).flatten(), ids));
    }

    /// Whether pairs of neighbours from all over the rows have far fewer repeats than a
    /// dictionary's worth of values would give.
    private static boolean seemsUnique(Type type, Vector vector) {
        int stride = vector.size() / (SAMPLE_ROWS / 2);
        int[] rows = new int[SAMPLE_ROWS];
        Arrays.setAll(
                rows,
                draw ->
                        draw / 2 * stride
                                + Math.floorMod(Hashing.mix(draw / 2), stride - 1)
                                + draw % 2);
        KeyIndex values = KeyIndex.of(List.of(type));
        values.add(List.of(vector.take(rows)));
        // Each pair of draws agrees with a chance of at least about one in the number of entries.
        long expectedRepeats =
                (long) SAMPLE_ROWS * SAMPLE_ROWS / 2 * (MIN_ROWS_PER_ENTRY - 1) / vector.size();
        return SAMPLE_ROWS - values.size() < expectedRepeats / 2;
    }

    static void write(Type type, DictionaryVector vector, BlockOutput out) {
        out.writeInt(vector.dictionary().size());
        Blocks.writeArranged(type, vector.dictionary(), out);
        PackedLongs.write(vector.ids(), out);
    }

    static DictionaryBlock open(ByteBuffer in, int rowCount) {
        int entryCount = in.getInt();
        FlatVector dictionary = Blocks.open(in, entryCount).read(0, entryCount).flatten();
        return new DictionaryBlock(dictionary, PackedLongs.open(in, rowCount));
    }

    @Override
    public Vector read(int from, int to) {
        return new DictionaryVector(dictionary, ids.readInts(from, to, 0));
    }

    @Override
    public Vector take(int first, int[] rows) {
        return new DictionaryVector(dictionary, ids.takeInts(first, rows));
    }

    @Override
    public Vector select(int first, RowBits rows) {
        return new DictionaryVector(dictionary, ids.selectInts(first, rows));
    }
}
