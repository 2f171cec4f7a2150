package dev.tarn.stream.join;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Buckets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Remembers what was computed for each row where computing it again could give something else, as
/// a lookup or `now()` can. A retraction then takes back exactly what was given.
public final class Recall {
    private final List<Type> inputTypes;
    private final List<Type> outputTypes;

    /// The row, which of its arrivals this was, and one row of what that gave.
    private final StateTable given;

    public Recall(Operator owner, List<Type> inputTypes, List<Type> outputTypes) {
        this.inputTypes = inputTypes;
        this.outputTypes = outputTypes;
        given =
                owner.newState(
                        "given rows",
                        StateShape.bag(
                                inputTypes, StateShape.concat(StateShape.longs(1), outputTypes)));
    }

    /// What `compute` gives is grouped by the numbers of the rows that it came from.
    public Batch apply(Batch changes, Function<Batch, Grouped> compute) {
        Batch net = Changes.net(inputTypes, changes);
        Batch retracted = takeBack(net.filter(Changes.rowsOfSign(net, -1)));
        Batch added = net.filter(Changes.rowsOfSign(net, 1));
        Batch rows = Changes.unweighted(added.take(Changes.copies(added)));
        Grouped computed = compute.apply(rows);
        long[] arrivals = new long[rows.rowCount()];
        for (int row = computed.size() - 1; row >= 0; row--) {
            arrivals[computed.groups()[row]] = given.nextId() + row;
        }
        Batch outputs = computed.rows().loaded();
        given.add(
                rows.take(computed.groups())
                        .beside(new Grouped(computed.groups(), outputs).after(arrivals)));
        return Changes.concat(outputTypes, List.of(retracted, outputs));
    }

    private Batch takeBack(Batch retractions) {
        Buckets found = given.find(retractions);
        long[] weights = Changes.weights(retractions);
        var slots = new Ints();
        for (int row = 0; row < weights.length; row++) {
            Set<Long> arrivals = new HashSet<>();
            for (int index = found.starts()[row]; index < found.starts()[row + 1]; index++) {
                long arrival = given.longAt(inputTypes.size(), found.rows()[index]);
                if (arrivals.size() < -weights[row]) {
                    arrivals.add(arrival);
                }
                if (arrivals.contains(arrival)) {
                    slots.add(found.rows()[index]);
                }
            }
        }
        int[] taken = slots.drain();
        Batch rows = given.read(taken, inputTypes.size() + 1, given.shape().types().size());
        given.remove(taken);
        return Changes.retracting(rows);
    }
}
