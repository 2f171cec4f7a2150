package dev.tarn.stream.source;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// For changes with metadata, such as the time of their message. A retraction has that of its own
/// message, and so would not cancel its row. This gives it the metadata that the row came with.
public final class Restamping extends Operator {
    private final List<Type> ownTypes;
    private final List<Type> types;
    private final Lifetime lifetime;
    private final StateTable rows;

    /// @param ownCount how many of the first columns are the row's own
    /// @param valueCount how many are those and metadata. The rest stay as the message has them.
    public Restamping(
            Workshop workshop, Input input, int ownCount, int valueCount, Lifetime lifetime) {
        super(workshop, input);
        this.lifetime = lifetime;
        ownTypes = input.types().subList(0, ownCount);
        types = input.types().subList(0, valueCount);
        rows = newState("stamped rows", new StateShape(types, ownCount, 0));
    }

    @Override
    protected void consume() {
        Batch messages = Changes.singly(inlet(0).take());
        Groups groups = Groups.of(ownTypes, messages);
        Buckets found = rows.find(messages.take(groups.firstRows()));
        Batch all =
                Changes.concat(
                        types,
                        List.of(
                                Changes.unweighted(Changes.columns(messages, 0, types.size())),
                                rows.read(found.rows())));
        int[] stamps = Groups.of(types, all).ofRow();
        List<List<Integer>> present =
                IntStream.range(0, groups.count())
                        .<List<Integer>>mapToObj(group ->
                                new ArrayList<>(
                                        IntStream.range(
                                                        found.starts()[group],
                                                        found.starts()[group + 1])
                                                .mapToObj(old -> messages.rowCount() + old)
                                                .toList()))
                        .toList();

        long[] weights = Changes.weights(messages);
        int[] given = Rows.range(0, messages.rowCount());
        for (int message = 0; message < given.length; message++) {
            List<Integer> alike = present.get(groups.ofRow()[message]);
            int stamp = stamps[message];
            if (weights[message] > 0) {
                alike.add(message);
            } else if (!alike.isEmpty()) {
                int position =
                        IntStream.range(0, alike.size())
                                .filter(index -> stamps[alike.get(index)] == stamp)
                                .findFirst()
                                .orElse(0);
                given[message] = alike.remove(/* index */ position);
            }
        }
        rows.remove(found.rows());
        schedule(
                rows,
                rows.add(
                        all.take(
                                present.stream()
                                        .flatMap(List::stream)
                                        .mapToInt(Integer::intValue)
                                        .toArray())),
                lifetime,
                all);
        output.emit(
                Changes.weighted(
                        all.take(given)
                                .beside(
                                        Changes.columns(
                                                messages, types.size(), messages.columnCount())),
                        weights));
    }

    @Override
    protected boolean release() {
        return expire(rows, lifetime);
    }
}
