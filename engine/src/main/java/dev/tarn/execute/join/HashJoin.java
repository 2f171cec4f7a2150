package dev.tarn.execute.join;

import dev.tarn.connector.Source;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Sink;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.JoinKeys;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.type.Layout;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.key.Ordering;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Runs a join, given its held side.
public final class HashJoin {
    private final Plan.Join plan;
    private final Execution execution;
    private final Batch held;
    private final JoinKeys condition;
    private final JoinTable table;

    /// Workers only ever write true, so they need no lock; the pipeline's end publishes it.
    private final boolean[] heldMatched;

    HashJoin(Plan.Join plan, Batch held, List<Column> heldLayout, Execution execution) {
        this.plan = plan;
        this.execution = execution;
        this.held = held;
        Expr whole =
                plan.kind() instanceof JoinKind.Mark mark
                        ? Exprs.and(plan.condition(), mark.test())
                        : plan.condition();
        condition = JoinKeys.of(whole, streamingSide(plan).columnSet(), Set.copyOf(heldLayout));
        table = new JoinTable(held, heldLayout, condition);
        heldMatched = new boolean[held.rowCount()];
    }

    public static Plan heldSide(Plan.Join plan) {
        return plan.buildsLeft() ? plan.left() : plan.right();
    }

    public static Plan streamingSide(Plan.Join plan) {
        return plan.buildsLeft() ? plan.right() : plan.left();
    }

    long retainedBytes() {
        // A mark join may index its rows a second time.
        return held.retainedBytes()
                + (plan.kind() instanceof JoinKind.Mark ? 2 : 1) * table.indexBytes();
    }

    /// Whether the streaming side need not be read at all.
    public boolean ignoresStreamingRows() {
        return held.rowCount() == 0 && dropsUnmatchedStreamingRows();
    }

    /// Filters that drop streaming rows which can have no partner.
    ///
    /// @param required holds for each joined row that is of use
    public List<KeyFilter> filters(Expr required) {
        if (plan.kind() == JoinKind.Plain.SINGLE
                && plan.condition().equals(Exprs.TRUE)
                && held.rowCount() == 1
                && !Exprs.canFail(required)) {
            // A subquery's one value. With more, each row would have to raise its error.
            JoinKeys equalities =
                    JoinKeys.of(required, plan.left().columnSet(), Set.copyOf(table.layout()));
            return filtersOf(equalities, new JoinTable(held, table.layout(), equalities));
        }
        return dropsUnmatchedStreamingRows() ? filtersOf(condition, table) : List.of();
    }

    private static List<KeyFilter> filtersOf(JoinKeys condition, JoinTable table) {
        List<KeyFilter> filters = new ArrayList<>();
        for (int position = 0; position < condition.keys().size(); position++) {
            JoinKeys.Key key = condition.keys().get(position);
            if (!key.nullsAreEqual()
                    && Exprs.withoutRelabelling(key.left()) instanceof Expr.Ref(Column column)
                    && column.type().layout() == Layout.LONG
                    && Ordering.isNormal(column.type())
                    && table.key(position).flatten() instanceof LongVector) {
                filters.add(new KeyFilter(column, table.keySet(position)));
            }
        }
        return filters;
    }

    public Flow join(Flow streaming) {
        return switch (plan.kind()) {
            case JoinKind.Mark mark ->
                    new MarkJoin(
                                    plan.condition(),
                                    mark,
                                    held,
                                    table.layout(),
                                    streaming.layout(),
                                    execution)
                            .join(streaming, () -> newProber(streaming));
            case JoinKind.Plain kind when kind.givesRightColumns() -> pairs(streaming);
            case JoinKind.Plain kind ->
                    plan.buildsLeft()
                            ? filterHeld(streaming, kind == JoinKind.Plain.SEMI)
                            : filterStreaming(streaming, kind == JoinKind.Plain.SEMI);
        };
    }

    private boolean dropsUnmatchedStreamingRows() {
        return plan.buildsLeft()
                ? plan.kind() != JoinKind.Plain.FULL
                : plan.kind().dropsUnmatchedLeft();
    }

    private Flow filterStreaming(Flow streaming, boolean wanted) {
        return streaming.then(
                streaming.layout(),
                next -> {
                    Prober prober = newProber(streaming);
                    return batch ->
                            next.accept(batch.filter(Rows.where(prober.haveMatch(batch), wanted)));
                });
    }

    private Flow filterHeld(Flow streaming, boolean wanted) {
        execution.<Sink>drain(
                streaming,
                () -> {
                    Prober prober = newProber(streaming);
                    return batch -> prober.markHeld(batch, heldMatched);
                });
        return heldRows(table.layout(), wanted, UnaryOperator.identity());
    }

    private Flow pairs(Flow streaming) {
        List<Column> layout =
                Stream.concat(streaming.layout().stream(), table.layout().stream()).toList();
        boolean keepsHeld =
                plan.kind() == JoinKind.Plain.FULL
                        || (plan.kind() == JoinKind.Plain.LEFT && plan.buildsLeft());
        Flow joined =
                streaming.then(
                        layout,
                        next -> {
                            Prober prober = newProber(streaming);
                            return batch -> pairsOf(batch, prober, keepsHeld, next);
                        });
        return keepsHeld
                ? joined.followedBy(
                        heldRows(
                                layout,
                                false,
                                rows -> nulls(streaming.layout(), rows.rowCount()).beside(rows)))
                : joined;
    }

    private void pairsOf(Batch batch, Prober prober, boolean keepsHeld, Consumer<Batch> next) {
        boolean keepsStreaming = !dropsUnmatchedStreamingRows();
        boolean[] matched = new boolean[keepsStreaming ? batch.rowCount() : 0];
        prober.forEachPair(
                batch,
                (probeRows, heldRows) -> {
                    if (plan.kind() == JoinKind.Plain.SINGLE) {
                        markOnce(matched, probeRows);
                    } else if (keepsStreaming) {
                        Rows.mark(matched, probeRows);
                    }
                    if (keepsHeld) {
                        Rows.mark(heldMatched, heldRows);
                    }
                    next.accept(
                            (table.hasUniqueKeys()
                                            ? batch.filter(probeRows)
                                            : batch.take(probeRows))
                                    .beside(table.take(heldRows)));
                });
        int[] unmatched = Rows.where(matched, false);
        if (unmatched.length > 0) {
            next.accept(batch.filter(unmatched).beside(nulls(table.layout(), unmatched.length)));
        }
    }

    private static void markOnce(boolean[] matched, int[] rows) {
        for (int row : rows) {
            if (matched[row]) {
                throw secondPartner();
            }
            matched[row] = true;
        }
    }

    /// The held rows that did or did not find a partner, once all the streaming rows have passed.
    private Flow heldRows(List<Column> layout, boolean matched, UnaryOperator<Batch> complete) {
        return Flow.of(
                layout,
                () -> {
                    int[] rows = Rows.where(heldMatched, matched);
                    return Source.of(
                            execution.morsels(
                                    rows.length,
                                    (from, to) ->
                                            complete.apply(
                                                    table.take(
                                                            Arrays.copyOfRange(rows, from, to)))));
                });
    }

    private Prober newProber(Flow streaming) {
        return new Prober(table, condition, streaming.layout(), execution);
    }

    static SqlError secondPartner() {
        return SqlError.of(
                        ErrorCode.TOO_MANY_ROWS,
                        "a subquery used as a value gave more than one row")
                .withHint("aggregate it, or add ORDER BY and LIMIT 1");
    }

    static Batch nulls(List<Column> layout, int rowCount) {
        return Batch.of(
                rowCount,
                layout.stream()
                        .map(column -> ConstantVector.ofNulls(column.type(), rowCount))
                        .toList());
    }
}
