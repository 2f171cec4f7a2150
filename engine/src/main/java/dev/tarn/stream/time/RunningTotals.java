package dev.tarn.stream.time;

import dev.tarn.expression.Column;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.function.Accumulator;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Plan;
import dev.tarn.plan.WindowFunction;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.rank.BatchWindow;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.SimpleType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Aggregates over all the earlier rows of a partition, for rows that come in order. It keeps one
/// state for each partition. Rows have the keys first, and get a column for each call.
public final class RunningTotals extends Operator {
    private static final int FIRST_OWN_ID = Integer.MAX_VALUE / 2;

    private final List<Type> keyTypes;
    private final List<Column> layout;
    private final List<AggregateCall> calls;
    private final Lifetime lifetime;
    private final StateTable totals;
    private final List<Distinct> distinct = new ArrayList<>();
    private final BatchWindow statesWithinPiece;

    /// The values that a DISTINCT call has met in each partition.
    private record Distinct(AggregateCall call, StateTable met) {}

    public RunningTotals(
            Workshop workshop, Input input, int keyCount, BatchWindow window, Lifetime lifetime) {
        super(workshop, input);
        this.lifetime = lifetime;
        keyTypes = input.types().subList(0, keyCount);
        layout = window.layout();
        List<WindowFunction.Framed> framed =
                window.calls().stream()
                        .map(call -> (WindowFunction.Framed) call.function())
                        .toList();
        calls = framed.stream().map(WindowFunction.Framed::aggregate).toList();
        totals =
                newState(
                        "running totals",
                        StateShape.map(
                                keyTypes,
                                calls.stream().map(call -> call.function().state()).toList()));
        List<Column> columns = new ArrayList<>(layout);
        List<Plan.WindowCall> giving = new ArrayList<>();
        for (WindowFunction.Framed each : framed) {
            AggregateCall call = each.aggregate();
            int id = FIRST_OWN_ID + 2 * giving.size();
            if (call.distinct()) {
                distinct.add(
                        new Distinct(
                                call,
                                newState(
                                        "met values",
                                        StateShape.map(
                                                StateShape.concat(
                                                        keyTypes, Exprs.typesOf(call.arguments())),
                                                List.of()))));
                columns.add(new Column(id, "is first", SimpleType.BOOLEAN, false));
                call = call.over(call.arguments(), columns.getLast().ref());
            }
            giving.add(
                    new Plan.WindowCall(
                            new Column(id + 1, "state", call.function().state(), true),
                            new WindowFunction.Framed(call.givingStates(), each.frame())));
        }
        statesWithinPiece = new BatchWindow(workshop, columns, window.orderBy(), giving);
    }

    @Override
    protected void consume() {
        Batch rows = inlet(0).take();
        Groups groups = Groups.of(keyTypes, rows);
        Batch keys = Changes.columns(rows, 0, keyTypes.size()).take(groups.firstRows()).loaded();
        int[] slots = totals.findEach(keys);
        int[] continuing =
                Changes.where(
                        rows.rowCount(), row -> slots[groups.ofRow()[row]] != StateTable.MISSING);
        Batch earlier =
                totals.read(
                        Rows.take(slots, Rows.take(groups.ofRow(), continuing)),
                        keyTypes.size(),
                        keyTypes.size() + calls.size());
        Batch own =
                statesWithinPiece.compute(
                        new Grouped(
                                groups.ofRow(),
                                rows.append(
                                        distinct.stream()
                                                .map(each -> firstOccurrences(each, rows))
                                                .toList())));

        int[] lastRows = new int[groups.count()];
        for (int row = 0; row < rows.rowCount(); row++) {
            lastRows[groups.ofRow()[row]] = row;
        }
        List<Vector> results = new ArrayList<>();
        List<Vector> carried = new ArrayList<>();
        for (AggregateCall call : calls) {
            Accumulator states = call.function().newAccumulator();
            states.reserve(rows.rowCount());
            states.merge(continuing, earlier.column(results.size()));
            states.merge(Rows.range(0, rows.rowCount()), own.column(results.size()));
            carried.add(states.states(0, rows.rowCount()).take(lastRows));
            results.add(call.locating(() -> states.results(0, rows.rowCount())));
        }
        totals.remove(Arrays.stream(slots).filter(slot -> slot != StateTable.MISSING).toArray());
        schedule(totals, totals.add(keys.append(carried)), lifetime, keys);
        output.emit(rows.append(results));
    }

    @Override
    protected boolean release() {
        return expire(totals, lifetime)
                || distinct.stream().anyMatch(each -> expire(each.met(), lifetime));
    }

    /// Whether each row passes the call's filter, with values that its partition has not had.
    private LongVector firstOccurrences(Distinct each, Batch rows) {
        int[] passing = Evaluator.of(each.call().filter(), layout).select(rows);
        Batch chosen = rows.filter(passing);
        Batch values =
                Changes.columns(chosen, 0, keyTypes.size())
                        .beside(new Projection(each.call().arguments(), layout).apply(chosen));
        int[] firstRows = Groups.of(each.met().shape().types(), values).firstRows();
        int[] slots = each.met().findEach(values.take(firstRows));
        int[] fresh =
                Rows.take(
                        firstRows,
                        Changes.where(slots.length, value -> slots[value] == StateTable.MISSING));
        schedule(each.met(), each.met().add(values.take(fresh)), lifetime, values);
        long[] isFirst = new long[rows.rowCount()];
        for (int row : fresh) {
            isFirst[passing[row]] = 1;
        }
        return LongVector.of(isFirst);
    }
}
