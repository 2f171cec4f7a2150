package dev.tarn.stream.rank;

import dev.tarn.plan.WindowFunction;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.SortedRows;
import dev.tarn.vector.sort.Threads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Which rows of each partition are kept: those whose rank is at most `limit`.
///
/// @param laterWins whether, of rows that tie, the later comes first
/// @param showsRank whether anything reads the rank, so that a row whose rank moves has changed
public record TopRule(
        List<Key> order,
        WindowFunction.Ranking ranking,
        long limit,
        boolean laterWins,
        boolean showsRank) {
    public record Key(int column, Type type, boolean descending, boolean nullsFirst) {}

    /// The rows that are kept, best first within each group.
    record Ranked(int[] rows, long[] ranks) {}

    /// Rows that tie keep their order, or with [#laterWins] the opposite one.
    ///
    /// @param keys the values of each key of the order
    Ranked apply(int[] groups, List<Vector> keys) {
        int[] arrival = new int[groups.length];
        Arrays.setAll(arrival, row -> laterWins ? groups.length - 1 - row : row);
        var all = new Grouped(groups, Batch.of(groups.length, keys));
        Grouped rows = laterWins ? all.take(arrival) : all;
        List<SortColumn> columns =
                new ArrayList<>(
                        List.of(SortColumn.ascending(IntegerType.BIGINT, rows.groupColumn())));
        for (Key key : order) {
            columns.add(
                    new SortColumn(
                            key.type(),
                            rows.rows().column(columns.size() - 1),
                            key.descending(),
                            key.nullsFirst()));
        }
        SortedRows sorted = RadixSorter.sort(columns, rows.size(), Threads.CALLER);
        long[] ranks = new long[rows.size()];
        int first = 0;
        for (int place = 0; place < ranks.length; place++) {
            first = sorted.firstDifference()[place] == 0 ? place : first;
            boolean ties = sorted.firstDifference()[place] == columns.size();
            if (place == first || ranking == WindowFunction.Ranking.ROW_NUMBER) {
                ranks[place] = place - first + 1L;
            } else if (ties) {
                ranks[place] = ranks[place - 1];
            } else {
                ranks[place] =
                        ranking == WindowFunction.Ranking.RANK
                                ? place - first + 1L
                                : ranks[place - 1] + 1;
            }
        }
        int[] kept = Changes.where(ranks.length, place -> ranks[place] <= limit);
        return new Ranked(
                Rows.take(arrival, Rows.take(sorted.order(), kept)), Rows.take(ranks, kept));
    }

    /// A rank that nothing reads is 1, and so never changes.
    Vector shown(long[] ranks) {
        return showsRank ? LongVector.of(ranks) : ConstantVector.of(Value.of(1L), ranks.length);
    }

    /// Whether a row that has been kept stays, as long as none is retracted.
    public boolean isFinal() {
        return order.isEmpty() && !laterWins;
    }
}
