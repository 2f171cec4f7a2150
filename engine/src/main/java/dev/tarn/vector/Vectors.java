package dev.tarn.vector;

import dev.tarn.type.Type;
import dev.tarn.type.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Operations on several vectors, or that need the type.
public final class Vectors {
    private Vectors() {}

    /// A vector of boxed values, as in [Value].
    public static FlatVector of(Type type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) {
            builder.appendBoxed(value);
        }
        return builder.build();
    }

    public static FlatVector concat(Type type, List<? extends Vector> pieces) {
        if (pieces.size() == 1) {
            return pieces.getFirst().flatten();
        }
        List<FlatVector> flatPieces = pieces.stream().map(Vector::flatten).toList();
        VectorBuilder builder =
                VectorBuilder.of(
                        type, Capacity.checked(pieces.stream().mapToLong(Vector::size).sum()));
        if (builder instanceof BytesVectorBuilder bytes) {
            bytes.reserveBytes(
                    flatPieces.stream()
                            .mapToLong(piece ->
                                    piece.retainedBytes() - (long) Integer.BYTES * piece.size())
                            .sum());
        }
        flatPieces.forEach(builder::appendAll);
        return builder.build();
    }

    /// Like [#concat], but pieces that all point into small dictionaries give one that does too.
    public static Vector join(Type type, List<? extends Vector> pieces) {
        if (pieces.size() == 1) {
            return pieces.getFirst();
        }
        List<FlatVector> dictionaries = new ArrayList<>();
        long entryCount = 0;
        long rowCount = 0;
        for (Vector piece : pieces) {
            if (!(piece instanceof DictionaryVector(FlatVector dictionary, int[] ids))) {
                return concat(type, pieces);
            }
            if (dictionaries.isEmpty() || dictionaries.getLast() != dictionary) {
                dictionaries.add(dictionary);
                entryCount += dictionary.size();
            }
            rowCount += ids.length;
        }
        return entryCount < rowCount
                ? new DictionaryVector(
                        concat(type, dictionaries), joinIds(pieces, Capacity.checked(rowCount)))
                : concat(type, pieces);
    }

    /// Like [Vector#take], where a negative row gives NULL.
    public static Vector takeOrNull(Type type, LazyVector vector, int[] rows) {
        if (vector instanceof Vector loaded && loaded.size() == 0) {
            return ConstantVector.ofNulls(type, rows.length);
        }
        var missing = new BitSet();
        int[] present = new int[rows.length];
        for (int index = 0; index < rows.length; index++) {
            if (rows[index] < 0) {
                missing.set(index);
            } else {
                present[index] = rows[index];
            }
        }
        FlatVector taken = vector.take(present).flatten();
        return taken.withNulls(taken.nulls().or(Nulls.of(missing)));
    }

    /// The rows that are NULL in any of the vectors.
    public static Nulls nullInAny(List<? extends Vector> vectors) {
        Nulls nulls = Nulls.NONE;
        for (Vector vector : vectors) {
            nulls = nulls.or(nullsOf(vector));
        }
        return nulls;
    }

    public static Nulls nullsOf(Vector vector) {
        return switch (vector) {
            case FlatVector flat -> flat.nulls();
            case DictionaryVector(FlatVector dictionary, int[] ids) -> dictionary.nulls().take(ids);
            case ConstantVector(FlatVector value, int size) ->
                    value.isNull(0) ? Nulls.all(size) : Nulls.NONE;
        };
    }

    /// The rows of a boolean vector that are true.
    public static int[] trueRows(Vector truths) {
        int[] rows = Scratch.ints(truths.size());
        int count =
                truths instanceof DictionaryVector(LongVector dictionary, int[] ids)
                                && (dictionary.size() < ids.length || !dictionary.nulls().any())
                        ? listTrue(dictionary.zeroWhereNull(), ids, rows)
                        : listTrue(((LongVector) truths.flatten()).zeroWhereNull(), rows);
        return Arrays.copyOf(rows, count);
    }

    private static int listTrue(long[] truths, int[] ids, int[] rows) {
        int count = 0;
        for (int row = 0; row < ids.length; row++) {
            rows[count] = row;
            count += (int) truths[ids[row]];
        }
        return count;
    }

    private static int listTrue(long[] truths, int[] rows) {
        int count = 0;
        for (int row = 0; row < truths.length; row++) {
            rows[count] = row;
            count += (int) truths[row];
        }
        return count;
    }

    private static int[] joinIds(List<? extends Vector> pieces, int rowCount) {
        int[] joined = new int[rowCount];
        int done = 0;
        int firstEntry = 0;
        FlatVector last = null;
        for (Vector piece : pieces) {
            var coded = (DictionaryVector) piece;
            firstEntry += last == null || last == coded.dictionary() ? 0 : last.size();
            last = coded.dictionary();
            for (int id : coded.ids()) {
                joined[done++] = firstEntry + id;
            }
        }
        return joined;
    }

    /// One row of some columns.
    public static List<Value> valuesAt(List<Type> types, List<? extends Vector> columns, int row) {
        return IntStream.range(0, types.size())
                .mapToObj(index -> new Value(types.get(index), columns.get(index).get(row)))
                .toList();
    }
}
