package dev.tarn.stream.change;

import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.LazyVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Rows, each with the number of its group.
public record Grouped(int[] groups, Batch rows) {
    /// From a row for each of the buckets' own, in their order.
    public static Grouped of(Buckets buckets, Batch rows) {
        return new Grouped(bucketOfEach(buckets), rows);
    }

    public static int[] bucketOfEach(Buckets buckets) {
        int[] groups = new int[buckets.rows().length];
        for (int group = 0; group < buckets.starts().length - 1; group++) {
            Arrays.fill(groups, buckets.starts()[group], buckets.starts()[group + 1], group);
        }
        return groups;
    }

    public static Grouped concat(List<Type> types, List<Grouped> pieces) {
        int[] groups = new int[pieces.stream().mapToInt(Grouped::size).sum()];
        int count = 0;
        for (Grouped piece : pieces) {
            System.arraycopy(piece.groups, 0, groups, count, piece.size());
            count += piece.size();
        }
        return new Grouped(
                groups, Changes.concat(types, pieces.stream().map(Grouped::rows).toList()));
    }

    public int size() {
        return groups.length;
    }

    public Grouped take(int[] taken) {
        return new Grouped(Rows.take(groups, taken), rows.take(taken));
    }

    /// With `numbers[g]` in place of each group `g`.
    public Grouped renumbered(int[] numbers) {
        return new Grouped(Rows.take(numbers, groups), rows);
    }

    /// The rows, with `ids[g]` as a first column in those of group `g`.
    public Batch after(long[] ids) {
        List<LazyVector> columns = new ArrayList<>(List.of(LongVector.of(Rows.take(ids, groups))));
        IntStream.range(0, rows.columnCount()).mapToObj(rows::lazyColumn).forEach(columns::add);
        return rows.withColumns(columns);
    }

    public LongVector groupColumn() {
        return LongVector.of(Arrays.stream(groups).asLongStream().toArray());
    }
}
