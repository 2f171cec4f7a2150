package dev.tarn.parquet.read;

import dev.tarn.connector.columnar.FileBytes;
import dev.tarn.type.Type;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Scratch;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Cuts a column's pieces into batches, without decoding any.
final class ColumnCursor {
    private final Type type;
    private final FileBytes.Step<Piece> pieces;
    private @Nullable Piece piece;
    private int used;

    ColumnCursor(Type type, FileBytes.Step<Piece> pieces) {
        this.type = type;
        this.pieces = pieces;
    }

    LazyVector next(int rowCount) throws IOException {
        List<Slice> slices = new ArrayList<>();
        for (int left = rowCount; left > 0; ) {
            if (piece == null || used == piece.rowCount()) {
                piece = pieces.run();
                used = 0;
            }
            int taken = Math.min(left, piece.rowCount() - used);
            slices.add(new Slice(piece, used, used + taken));
            used += taken;
            left -= taken;
        }
        return slices.size() == 1 ? slices.getFirst() : new Joined(type, slices);
    }

    /// Only strings gain by staying in their dictionary.
    private static Vector inBestForm(Vector vector) {
        return vector instanceof DictionaryVector coded
                        && !(coded.dictionary() instanceof BytesVector)
                ? vector.flatten()
                : vector;
    }

    private record Slice(Piece piece, int from, int to) implements LazyVector {
        Vector cut() {
            return to - from == piece.rowCount()
                    ? piece.decoded()
                    : piece.decoded().slice(from, to);
        }

        @Override
        public Vector load() {
            return piece.decoded() instanceof DictionaryVector(LongVector entries, int[] ids)
                            && !entries.nulls().any()
                    ? LongVector.of(lookUp(entries.values(), ids, new long[to - from]))
                    : inBestForm(cut());
        }

        @Override
        public Optional<long[]> peekLongs() {
            // Decoding may use scratch arrays itself, so it comes first.
            Vector all = piece.decoded();
            long[] values = Scratch.longs(to - from);
            switch (all) {
                case LongVector longs ->
                        System.arraycopy(longs.values(), from, values, 0, to - from);
                case DictionaryVector(LongVector entries, int[] ids) ->
                        lookUp(entries.values(), ids, values);
                default -> {
                    return Optional.empty();
                }
            }
            return Optional.of(values);
        }

        private long[] lookUp(long[] entries, int[] ids, long[] values) {
            for (int row = 0; row < to - from; row++) {
                values[row] = entries[ids[from + row]];
            }
            return values;
        }

        @Override
        public Vector take(int[] rows) {
            int[] shifted = new int[rows.length];
            for (int index = 0; index < rows.length; index++) {
                shifted[index] = from + rows[index];
            }
            return inBestForm(piece.decoded().take(shifted));
        }
    }

    private static final class Joined implements LazyVector {
        private final Type type;
        private final List<Slice> slices;
        private volatile @Nullable Vector joined;

        Joined(Type type, List<Slice> slices) {
            this.type = type;
            this.slices = slices;
        }

        @Override
        public Vector load() {
            return inBestForm(joined());
        }

        @Override
        public Vector take(int[] rows) {
            return inBestForm(joined().take(rows));
        }

        private Vector joined() {
            Vector all = joined;
            if (all == null) {
                all = Vectors.join(type, slices.stream().map(Slice::cut).toList());
                joined = all;
            }
            return all;
        }
    }
}
