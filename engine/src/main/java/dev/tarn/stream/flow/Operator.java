package dev.tarn.stream.flow;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// One step of a dataflow. It takes its input in pieces, as large as the load makes them.
public abstract class Operator {
    protected final Workshop workshop;
    protected final Outlet output = new Outlet();

    private final List<Input> inputs;
    private final List<Inlet> inlets = new ArrayList<>();
    private final List<StateTable> tables = new ArrayList<>();

    /// Each inlet's watermark at the last flush, or the end if it was idle.
    private final Map<Inlet, Long> promises = new HashMap<>();

    private long watermark = Time.START;
    private boolean hasMore;

    protected Operator(Workshop workshop, Input... inputs) {
        this.workshop = workshop;
        this.inputs = List.of(inputs);
    }

    public final Outlet output() {
        return output;
    }

    /// Takes all that waits in the inlets.
    protected abstract void consume();

    /// Acts on some of what has fallen due, and says whether there was any. Each flush calls it
    /// until there is none.
    protected boolean release() {
        return false;
    }

    /// What it can promise of its own rows.
    protected long outputWatermark() {
        return watermark;
    }

    /// The inlets whose watermarks it waits for.
    protected List<Inlet> timekeepers() {
        return inlets;
    }

    protected final Inlet inlet(int index) {
        return inlets.get(index);
    }

    protected final long watermark() {
        return watermark;
    }

    /// State that is not spilled while this operator is at work.
    public final StateTable newState(String purpose, StateShape shape) {
        return use(workshop.states().create(purpose, shape));
    }

    protected final StateTable use(StateTable table) {
        tables.add(table);
        return table;
    }

    /// Says when the state in `slots` is due, given the rows that it is for.
    public final void schedule(StateTable table, int[] slots, Lifetime lifetime, Batch rows) {
        switch (lifetime) {
            case Lifetime.Forever _ -> {}
            case Lifetime.WhileUsed(Duration length) ->
                    table.setDue(
                            slots,
                            Changes.filled(
                                    slots.length,
                                    workshop.processingTime()
                                            + TimeUnit.MICROSECONDS.convert(length)));
            case Lifetime.Until until ->
                    table.setDue(slots, Changes.longs(rows.column(until.column())));
        }
    }

    /// The slots of some rows whose lifetime is over.
    public final int[] expired(StateTable table, Lifetime lifetime) {
        return switch (lifetime) {
            case Lifetime.Forever _ -> new int[0];
            case Lifetime.WhileUsed _ -> table.anyDue(workshop.processingTime());
            case Lifetime.Until until -> table.anyDue(now(until.time()));
        };
    }

    /// Removes some rows whose lifetime is over, and says whether there were any.
    public final boolean expire(StateTable table, Lifetime lifetime) {
        int[] slots = expired(table, lifetime);
        if (slots.length > 0) {
            table.remove(slots);
        }
        return slots.length > 0;
    }

    protected final long now(Time time) {
        return time == Time.EVENT || watermark == Time.END ? watermark : workshop.processingTime();
    }

    final void connect() {
        for (Input input : inputs) {
            inlets.add(new Inlet(input, this));
            input.outlet().feed(inlets.getLast());
        }
    }

    final void resumeAt(long time) {
        watermark = time;
    }

    final void drain() {
        if (!inlets.stream().allMatch(Inlet::isEmpty)) {
            workshop.execution().cancellation().check();
            workshop.states().during(tables, this::consume);
        }
    }

    final void flush() {
        drain();
        List<Outlet> feeders = timekeepers().stream().map(inlet -> inlet.input().outlet()).toList();
        timekeepers()
                .forEach(inlet ->
                        promises.put(
                                inlet,
                                inlet.input().outlet().isIdle()
                                        ? Time.END
                                        : inlet.input().outlet().watermark()));
        long least = Collections.min(promises.values());
        boolean isIdle = least == Time.END && !feeders.stream().allMatch(Outlet::hasEnded);
        watermark = isIdle ? watermark : Math.max(watermark, least);
        do {
            workshop.execution().cancellation().check();
            workshop.states().during(tables, () -> hasMore = release());
        } while (hasMore);
        output.advance(outputWatermark(), isIdle);
    }

    final long watermarkWithout(Inlet excluded) {
        return inlets.stream()
                .filter(inlet -> inlet != excluded)
                .mapToLong(inlet -> promises.getOrDefault(inlet, Time.START))
                .min()
                .orElse(Time.END);
    }
}
