package dev.tarn.execute.sort;

import dev.tarn.execute.memory.KeptBatch;
import dev.tarn.execute.memory.MemoryLimit;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Sink;
import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.plan.SortKey;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Keeps one worker's best rows. Once it has enough, the last of them is a bar that new rows must
/// reach in the first key, and most rows are dropped before their other columns are read.
final class TopRows implements Sink {
    private static final int SPARE_ROWS = 512;

    private final List<Column> layout;
    private final List<SortKey> keys;
    private final int wantedRows;
    private final Optional<Bar> sharedBar;
    private final Execution execution;
    private final List<Batch> kept = new ArrayList<>();
    private final List<KeptBatch> spilled = new ArrayList<>();
    private long keptRows;
    private long reservedBytes;
    private Optional<Evaluator> bar = Optional.empty();

    TopRows(
            List<Column> layout,
            List<SortKey> keys,
            int wantedRows,
            Optional<Bar> sharedBar,
            Execution execution) {
        this.sharedBar = sharedBar;
        this.layout = layout;
        this.keys = keys;
        this.wantedRows = wantedRows;
        this.execution = execution;
    }

    List<KeptBatch> kept() {
        return Stream.concat(spilled.stream(), kept.stream().map(KeptBatch::inMemory)).toList();
    }

    @Override
    public void push(Batch batch) {
        // A few rows give a first bar, which spares most of the others the sorting.
        int first =
                keptRows > 0
                        ? 0
                        : Math.clamp(2L * wantedRows + SPARE_ROWS + 1, 0, batch.rowCount());
        if (first > 0) {
            offer(batch.slice(0, first));
        }
        if (first < batch.rowCount()) {
            offer(batch.slice(first, batch.rowCount()));
        }
    }

    private void offer(Batch batch) {
        Batch candidates = bar.map(test -> batch.filter(test.select(batch))).orElse(batch);
        if (candidates.rowCount() == 0 || wantedRows == 0) {
            return;
        }
        kept.add(candidates.flattened());
        keptRows += candidates.rowCount();
        long bytes = reservedBytes + kept.getLast().retainedBytes();
        boolean isLarge = MemoryLimit.toProcess(bytes, keptRows) > execution.memory().workBytes();
        if (keptRows
                > 2L * wantedRows + (isLarge ? 0 : Math.min(SPARE_ROWS, execution.batchRows()))) {
            keepBest();
            bytes = kept.getFirst().retainedBytes();
        }
        if (bytes > execution.memory().workBytes()) {
            spillKept();
            bytes = 0;
        }
        execution.memory().reserve(bytes - reservedBytes);
        reservedBytes = bytes;
    }

    /// Rows this wide are left to the final sort. The bar still holds.
    private void spillKept() {
        kept.forEach(rows -> spilled.add(execution.memory().spill(Column.typesOf(layout), rows)));
        kept.clear();
        keptRows = 0;
    }

    private void keepBest() {
        Batch all = Batch.concat(Column.typesOf(layout), kept);
        Batch best =
                all.take(
                                Arrays.copyOf(
                                        RowSorter.sort(all, layout, keys, execution).order(),
                                        wantedRows))
                        .loaded();
        kept.clear();
        kept.add(best);
        keptRows = wantedRows;

        SortKey first = keys.getFirst();
        var last =
                new Value(
                        first.value().type(),
                        Evaluator.of(first.value(), layout).evaluate(best).get(wantedRows - 1));
        if (!last.isNull()) {
            sharedBar.ifPresent(shared -> shared.raiseTo(last.asLong()));
        }
        Expr reaches =
                new Expr.Compare(
                        first.descending() ? Comparison.GREATER_OR_EQUAL : Comparison.LESS_OR_EQUAL,
                        first.value(),
                        new Expr.Literal(last));
        if (first.nullsFirst()) {
            reaches = Exprs.or(List.of(reaches, new Expr.IsNull(first.value())));
        }
        if (first.nullsFirst() || !last.isNull()) {
            bar = Optional.of(Evaluator.of(reaches, layout));
        }
    }
}
