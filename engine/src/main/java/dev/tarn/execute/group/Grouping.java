package dev.tarn.execute.group;

import dev.tarn.connector.Morsel;
import dev.tarn.execute.memory.Memory;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.Sink;
import dev.tarn.execute.spill.HashPartitions;
import dev.tarn.execute.spill.KeptRows;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.key.Hashing;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/// Runs an aggregate. Each worker groups into a table of its own, and empties that into hash
/// partitions of states whenever it grows large. Each partition is then merged by itself.
public final class Grouping {
    /// A worker's table is emptied into the partitions when it has more groups than this.
    private static final int MOST_PARTIAL_GROUPS = 1 << 18;

    /// Up to this many groups, merging them on one thread is quicker than partitioning them.
    private static final int FEW_GROUPS = 1 << 14;

    private static final double FUTILE_SHARE = 0.8;

    private final Execution execution;
    private final List<Type> keyTypes;
    private final List<AggregateCall> calls;
    private final List<Column> stateLayout = new ArrayList<>();

    private Grouping(Plan.Aggregate plan, Execution execution) {
        this.execution = execution;
        keyTypes = Exprs.typesOf(Assignment.valuesOf(plan.keys()));
        calls = plan.measures().stream().map(Plan.Measure::call).toList();
        Stream.concat(keyTypes.stream(), calls.stream().map(Accumulators::stateType))
                .forEach(type ->
                        stateLayout.add(new Column(stateLayout.size(), "state", type, true)));
    }

    /// Tells `partialGroups` how many groups each worker hands to the final phase.
    public static Flow run(
            Plan.Aggregate plan, Flow input, Execution execution, LongConsumer partialGroups) {
        List<Expr> values = new ArrayList<>(Assignment.valuesOf(plan.keys()));
        plan.measures().forEach(measure -> values.addAll(measure.call().expressions()));
        var grouping = new Grouping(plan, execution);
        Memory memory = execution.memory().forStep();
        var partitions = new HashPartitions(grouping.stateLayout, memory, 0);
        // Whoever sorts the input of an aggregate wants a list collected in that order.
        Execution workers = Plans.isSorted(plan.input()) ? execution.onOneThread() : execution;
        List<Partial> partials =
                workers.drain(
                        input,
                        () ->
                                grouping
                                .new Partial(
                                        new Projection(values, input.layout()),
                                        grouping.new Table(Optional.of(partitions), memory)));
        List<Table> tables = partials.stream().map(partial -> partial.table).toList();
        tables.forEach(table -> partialGroups.accept(table.flushedGroups + table.groups.size()));
        return Flow.ofMorsels(plan.columns(), grouping.finish(tables, partitions, memory))
                .whenDone(memory::close);
    }

    private List<Morsel> finish(List<Table> tables, HashPartitions partitions, Memory memory) {
        if (partitions.isEmpty()) {
            GroupTable merged =
                    tables.isEmpty() ? new GroupTable(keyTypes, calls) : tables.getFirst().groups;
            tables.stream().skip(1).forEach(table -> merged.merge(table.groups.states()));
            Batch results = merged.results();
            return execution.morsels(results.rowCount(), results::slice);
        }
        tables.forEach(Table::flush);
        return partitions.ranges().stream()
                .<Morsel>map(range -> out -> finish(partitions, range, 1, memory, out))
                .toList();
    }

    /// @param nextLevel that at which states are dealt again if there are too many
    private void finish(
            HashPartitions partitions,
            HashPartitions.Range range,
            int nextLevel,
            Memory memory,
            Consumer<Batch> out) {
        Optional<Memory> room = memory.tryWork(partitions.bytesToProcess(range));
        try (Memory own = room.orElseGet(memory::forStep)) {
            if (room.isPresent()) {
                emit(CodedKeys.mergedResults(partitions.read(range), keyTypes, calls), out);
                return;
            }
            // Many states may be few groups, so merging comes first.
            var deeper = new HashPartitions(stateLayout, own, nextLevel);
            var table =
                    new Table(
                            Optional.of(deeper).filter(_ -> nextLevel < HashPartitions.LEVELS),
                            own);
            for (KeptRows states : partitions.rowsOf(range).cut(memory.workBytes() / 2)) {
                execution.cancellation().check();
                table.groups.merge(states.read(execution.onOneThread()));
                table.afterAdding();
            }
            if (deeper.isEmpty()) {
                emit(table.groups.results(), out);
                return;
            }
            table.flush();
            deeper.ranges().forEach(part -> finish(deeper, part, nextLevel + 1, own, out));
        }
    }

    private void emit(Batch results, Consumer<Batch> out) {
        execution.emit(0, results.rowCount(), results::slice, out);
    }

    /// A table of groups that keeps within one thread's memory, if it has somewhere to overflow.
    private final class Table {
        private final Optional<HashPartitions.Writer> overflow;
        private final Memory memory;
        private GroupTable groups = new GroupTable(keyTypes, calls);
        private long reservedBytes;
        private long flushedGroups;

        Table(Optional<HashPartitions> partitions, Memory memory) {
            overflow = partitions.filter(_ -> !keyTypes.isEmpty()).map(found -> found.new Writer());
            this.memory = memory;
        }

        void afterAdding() {
            boolean isLarge =
                    groups.size() > MOST_PARTIAL_GROUPS
                            || groups.isClustered()
                            || (groups.size() > 1
                                    && groups.retainedBytes() > memory.workBytes() / 2);
            if (isLarge && overflow.isPresent()) {
                flush();
            } else {
                account(groups.retainedBytes());
            }
        }

        void flush() {
            Batch states = groups.states();
            groups = new GroupTable(keyTypes, calls);
            account(0);
            hand(states);
            overflow.orElseThrow().flush();
        }

        void hand(Batch states) {
            flushedGroups += states.rowCount();
            overflow.orElseThrow()
                    .add(
                            states,
                            Hashing.ofRows(
                                    keyTypes,
                                    states.columns().subList(0, keyTypes.size()),
                                    states.rowCount()));
        }

        private void account(long bytes) {
            memory.reserve(bytes - reservedBytes);
            reservedBytes = bytes;
        }
    }

    private final class Partial implements Sink {
        private final Projection inputs;
        private final Table table;
        private long rowCount;

        Partial(Projection inputs, Table table) {
            this.inputs = inputs;
            this.table = table;
        }

        @Override
        public void push(Batch batch) {
            Batch rows = inputs.apply(batch);
            if (isFutile()) {
                table.hand(new GroupTable(keyTypes, calls).statesOfEach(rows));
            } else {
                table.groups.add(rows);
                table.afterAdding();
            }
            rowCount += rows.rowCount();
        }

        /// Whether a whole table has shown that nearly each row is a group of its own.
        private boolean isFutile() {
            return table.flushedGroups > MOST_PARTIAL_GROUPS
                    && table.groups.size() == 0
                    && table.flushedGroups > FUTILE_SHARE * rowCount;
        }

        @Override
        public void finish() {
            if (isFutile() || (table.groups.size() > FEW_GROUPS && execution.threads() > 1)) {
                table.flush();
            }
        }
    }
}
