package dev.tarn.stream.source;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// Turns upserts and deletions by key into changes that retract whole rows. It nets nothing out,
/// since a temporal join needs every version.
public final class Upserts extends Operator {
    private final List<Integer> key;
    private final List<Type> keyTypes;
    private final int valueCount;
    private final Lifetime lifetime;

    /// The key, and then the values.
    private final StateTable latest;

    /// @param valueCount how many of the first columns are the row. The rest tell of the message.
    public Upserts(
            Workshop workshop, Input input, List<Integer> key, int valueCount, Lifetime lifetime) {
        super(workshop, input);
        this.key = key;
        this.valueCount = valueCount;
        this.lifetime = lifetime;
        keyTypes = key.stream().map(input.types()::get).toList();
        latest =
                newState(
                        "latest rows",
                        StateShape.map(keyTypes, input.types().subList(0, valueCount)));
    }

    @Override
    protected void consume() {
        Batch messages = inlet(0).take();
        Batch keys = Changes.columns(messages, key);
        Groups groups = Groups.of(keyTypes, keys);
        int[] slots = latest.findEach(keys.take(groups.firstRows()));
        int[] known = Changes.where(slots.length, group -> slots[group] != StateTable.MISSING);
        int[] oldSlots = Rows.take(slots, known);
        Batch values = Changes.unweighted(Changes.columns(messages, 0, valueCount));
        Batch all =
                Changes.concat(
                        inlet(0).input().types().subList(0, valueCount),
                        List.of(
                                values,
                                latest.read(oldSlots, key.size(), key.size() + valueCount)));

        // Each key's row, among all.
        int[] current = new int[slots.length];
        Arrays.fill(current, StateTable.MISSING);
        for (int index = 0; index < known.length; index++) {
            current[known[index]] = messages.rowCount() + index;
        }
        output.emit(replay(messages, groups, all, current));

        latest.remove(oldSlots);
        int[] last = Arrays.stream(current).filter(row -> row != StateTable.MISSING).toArray();
        schedule(latest, latest.add(keys.take(last).beside(values.take(last))), lifetime, messages);
    }

    @Override
    protected boolean release() {
        return expire(latest, lifetime);
    }

    private Batch replay(Batch messages, Groups groups, Batch all, int[] current) {
        long[] kinds = Changes.weights(messages);
        var rows = new Ints();
        var causes = new Ints();
        LongStream.Builder weights = LongStream.builder();
        for (int message = 0; message < kinds.length; message++) {
            int group = groups.ofRow()[message];
            if (current[group] != StateTable.MISSING) {
                rows.add(current[group]);
                causes.add(message);
                weights.add(-1);
            }
            current[group] = kinds[message] > 0 ? message : StateTable.MISSING;
            if (kinds[message] > 0) {
                rows.add(message);
                causes.add(message);
                weights.add(1);
            }
        }
        Batch facts =
                Changes.columns(messages, valueCount, messages.columnCount()).take(causes.drain());
        return Changes.weighted(all.take(rows.drain()).beside(facts), weights.build().toArray());
    }
}
