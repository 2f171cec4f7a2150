package dev.tarn.stream.rank;

import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.window.Windowing;
import dev.tarn.expression.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.SortKey;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Runs the ordinary window step over some partitions that are in memory.
///
/// @param layout the columns of the rows, which the order and the calls read
public record BatchWindow(
        Workshop workshop,
        List<Column> layout,
        List<SortKey> orderBy,
        List<Plan.WindowCall> calls) {
    private static final Column PARTITION =
            new Column(Integer.MAX_VALUE, "partition", IntegerType.BIGINT, false);
    private static final Column PLACE =
            new Column(Integer.MAX_VALUE - 1, "place", IntegerType.BIGINT, false);

    public List<Type> resultTypes() {
        return calls.stream().map(call -> call.column().type()).toList();
    }

    /// The value of each call for each row, in the order of the rows.
    public Batch compute(Grouped rows) {
        List<Column> columns = Stream.concat(layout.stream(), Stream.of(PARTITION, PLACE)).toList();
        Batch input =
                Changes.columns(rows.rows(), 0, layout.size())
                        .append(
                                List.of(
                                        rows.groupColumn(),
                                        LongVector.of(LongStream.range(0, rows.size()).toArray())))
                        .loaded();
        var window =
                new Plan.Window(
                        new Plan.Values(columns, List.of()),
                        List.of(PARTITION.ref()),
                        orderBy,
                        calls);
        List<Column> wanted =
                Stream.concat(calls.stream().map(Plan.WindowCall::column), Stream.of(PLACE))
                        .toList();
        Batch computed;
        try (Memory memory = workshop.execution().memory().forStep()) {
            // On one thread, rows that tie stay in the order in which they came.
            Execution execution = workshop.execution().onOneThread().with(memory);
            Flow flow =
                    Windowing.run(
                            window,
                            Flow.ofMorsels(
                                    columns, execution.morsels(input.rowCount(), input::slice)),
                            execution);
            computed =
                    Changes.concat(
                            Column.typesOf(wanted),
                            execution.inOrder(flow.select(wanted), Batch::loaded));
        }
        long[] places = Changes.longs(computed.column(calls.size()));
        int[] order = new int[places.length];
        for (int row = 0; row < places.length; row++) {
            order[(int) places[row]] = row;
        }
        return Changes.columns(computed, 0, calls.size()).take(order);
    }
}
