package dev.tarn.execute.join;

import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.RowFilter;
import dev.tarn.execute.spill.KeptRows;
import dev.tarn.expression.Expr;
import dev.tarn.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Runs a join: in memory if its held side fits, and else partition by partition.
public final class Joining {
    private Joining() {}

    /// Runs the held side, and gives the joined rows.
    ///
    /// @param required holds for each joined row that is of use
    /// @param streaming opens the other side, given filters for rows that can have no partner
    /// @param skipsNeedlessRows whether to leave that side unread if none of its rows can have one
    public static Flow run(
            Plan.Join plan,
            Expr required,
            Flow heldSide,
            Function<List<RowFilter>, Flow> streaming,
            boolean skipsNeedlessRows,
            Execution execution) {
        Memory memory = execution.memory().forStep();
        return prepare(plan, required, heldSide, skipsNeedlessRows, execution.with(memory))
                .apply(streaming)
                .whenDone(memory::close);
    }

    /// A join that holds `rows` in the execution's memory, unless they do not fit.
    public static Optional<HashJoin> tryHold(Plan.Join plan, KeptRows rows, Execution execution) {
        return execution
                .memory()
                .tryWork(rows.bytesToProcess())
                .map(room -> {
                    var join =
                            new HashJoin(
                                    plan, rows.readCompactly(execution), rows.layout(), execution);
                    room.reserve(Math.min(0, join.retainedBytes() - rows.bytesToProcess()));
                    return join;
                });
    }

    /// Apart from [#run], so that the collected batches are garbage before the other side opens.
    private static Function<Function<List<RowFilter>, Flow>, Flow> prepare(
            Plan.Join plan,
            Expr required,
            Flow heldSide,
            boolean skipsNeedlessRows,
            Execution execution) {
        try (Memory collected = execution.memory().forStep()) {
            KeptRows rows = KeptRows.of(heldSide, execution, collected);
            Optional<HashJoin> held = tryHold(plan, rows, execution);
            if (held.isEmpty()) {
                var join = new PartitionedJoin(plan, rows, execution);
                return streaming -> join.join(streaming.apply(List.of()));
            }
            HashJoin join = held.get();
            return streaming ->
                    join.join(
                            skipsNeedlessRows && join.ignoresStreamingRows()
                                    ? new Flow(HashJoin.streamingSide(plan).columns(), List.of())
                                    : streaming.apply(List.copyOf(join.filters(required))));
        }
    }
}
