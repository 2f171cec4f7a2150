package dev.tarn.execute.spill;

import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.DistinctKeys;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One column of [HashPartitions]. Text that arrives in small dictionaries is recoded into one that
/// all workers share, so it is never copied row by row, and is still a dictionary when read back.
final class PartitionedColumn {
    private static final int MOST_SHARED_BYTES = 4 << 20;
    private static final double MOST_ENTRIES_PER_ROW = 0.6;
    private static final int FREE_ENTRIES = 1 << 10;

    /// A chunk's values in the order of their partitions.
    sealed interface Piece {
        long bytes();
    }

    private record Plain(FlatVector values) implements Piece {
        @Override
        public long bytes() {
            return values.retainedBytes();
        }
    }

    private record Coded(int[] ids) implements Piece {
        @Override
        public long bytes() {
            return (long) Integer.BYTES * ids.length;
        }
    }

    /// The rows from `from` up to `to` of a piece.
    record Slice(Piece piece, int from, int to) {}

    private final Type type;

    private final DistinctKeys sharedEntries;
    private @Nullable FlatVector sharedDictionary;
    private @Nullable FlatVector lastDictionary;
    private Optional<int[]> lastIds = Optional.of(new int[0]);

    PartitionedColumn(Type type) {
        this.type = type;

        sharedEntries = new DistinctKeys(List.of(type));
    }

    /// The rows of `vectors`, end to end, in the given order.
    Piece arrange(List<Vector> vectors, int[] order) {
        Optional<int[]> ids = recode(vectors, order.length);
        if (ids.isPresent()) {

            return new Coded(Rows.take(ids.get(), order));
        }
        return new Plain(Vectors.join(type, vectors).take(order).flatten());
    }

    /// The slices, end to end. Nothing may be arranged after this.
    Vector read(List<Slice> slices, int rowCount) {
        if (slices.stream().allMatch(slice -> slice.piece() instanceof Coded)) {
            int[] ids = new int[rowCount];
            int filled = 0;
            for (Slice slice : slices) {
                System.arraycopy(
                        ((Coded) slice.piece()).ids(),
                        slice.from(),
                        ids,
                        filled,
                        slice.to() - slice.from());
                filled += slice.to() - slice.from();
            }
            return new DictionaryVector(sharedDictionary(), ids);
        }
        VectorBuilder builder = VectorBuilder.of(type, rowCount);
        if (builder instanceof BytesVectorBuilder text) {
            text.reserveBytes(slices.stream().mapToLong(PartitionedColumn::plainTextBytes).sum());
        }
        for (Slice slice : slices) {
            switch (slice.piece()) {
                case Plain(FlatVector values) ->
                        builder.appendRange(values, slice.from(), slice.to());
                case Coded(int[] ids) ->
                        builder.appendAll(
                                sharedDictionary()
                                        .take(Arrays.copyOfRange(ids, slice.from(), slice.to())));
            }
        }
        return builder.build();
    }

    private Optional<int[]> recode(List<Vector> vectors, int rowCount) {
        if (type.layout() != Layout.BYTES
                || !vectors.stream().allMatch(DictionaryVector.class::isInstance)) {
            return Optional.empty();
        }
        int[] ids = new int[rowCount];
        int filled = 0;
        for (Vector vector : vectors) {
            var coded = (DictionaryVector) vector;
            Optional<int[]> sharedIds = share(coded.dictionary(), rowCount);
            if (sharedIds.isEmpty()) {
                return Optional.empty();
            }
            System.arraycopy(Rows.take(sharedIds.get(), coded.ids()), 0, ids, filled, coded.size());
            filled += coded.size();
        }
        return Optional.of(ids);
    }

    /// The shared entry for each of a dictionary's. Once it has had to refuse one, it refuses all.
    private synchronized Optional<int[]> share(FlatVector dictionary, int rowCount) {
        if (dictionary == lastDictionary) {
            return lastIds;
        }
        // A last chunk may be short, so the entries that earlier rows have paid for count too.
        boolean isWorthwhile =
                dictionary.size()
                        <= MOST_ENTRIES_PER_ROW * rowCount + sharedEntries.size() + FREE_ENTRIES;
        lastDictionary = dictionary;
        lastIds =
                lastIds.filter(_ ->
                                isWorthwhile
                                        && sharedEntries.retainedBytes()
                                                        + dictionary.retainedBytes()
                                                < MOST_SHARED_BYTES)
                        .map(_ -> sharedEntries.add(List.of(dictionary)));
        return lastIds;
    }

    private synchronized FlatVector sharedDictionary() {
        if (sharedDictionary == null) {
            sharedDictionary = sharedEntries.build().getFirst();
        }
        return sharedDictionary;
    }

    private static long plainTextBytes(Slice slice) {
        return slice.piece() instanceof Plain(BytesVector text)
                ? text.offsets()[slice.to()] - text.offsets()[slice.from()]
                : 0;
    }
}
