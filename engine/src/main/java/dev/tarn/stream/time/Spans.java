package dev.tarn.stream.time;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.type.IntegerType;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.sort.RadixSorter;
import dev.tarn.vector.sort.SortColumn;
import dev.tarn.vector.sort.Threads;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/// Stretches of time that neither overlap nor touch within a group.
///
/// @param ofEachPart which of these each of the stretches that were merged lies in
record Spans(int[] groups, long[] starts, long[] ends, int[] ofEachPart) {
    /// @param parts with a start and an end
    static Spans merge(Grouped parts) {
        long[] partStarts = Changes.longs(parts.rows().column(0));
        long[] partEnds = Changes.longs(parts.rows().column(1));
        List<SortColumn> order =
                Stream.of(parts.groupColumn(), LongVector.of(partStarts))
                        .map(column -> SortColumn.ascending(IntegerType.BIGINT, column))
                        .toList();
        int[] groups = new int[parts.size()];
        long[] starts = new long[parts.size()];
        long[] ends = new long[parts.size()];
        int[] ofEachPart = new int[parts.size()];
        int last = -1;
        for (int part : RadixSorter.sort(order, parts.size(), Threads.CALLER).order()) {
            if (last < 0 || groups[last] != parts.groups()[part] || partStarts[part] > ends[last]) {
                last++;
                groups[last] = parts.groups()[part];
                starts[last] = partStarts[part];
                ends[last] = partEnds[part];
            }
            ends[last] = Math.max(ends[last], partEnds[part]);
            ofEachPart[part] = last;
        }
        return new Spans(
                Arrays.copyOf(groups, last + 1),
                Arrays.copyOf(starts, last + 1),
                Arrays.copyOf(ends, last + 1),
                ofEachPart);
    }
}
