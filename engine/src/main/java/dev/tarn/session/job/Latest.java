package dev.tarn.session.job;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Groups;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.util.Arrays;
import java.util.List;

/// Of changes in which a key has one row at a time, each key's last.
final class Latest {
    private Latest() {}

    static Batch of(List<Field> fields, Batch changes, List<Integer> key) {
        Groups groups =
                Groups.of(
                        key.stream().map(position -> fields.get(position).type()).toList(),
                        Changes.columns(changes, key));
        int[] last = new int[groups.count()];
        for (int row = 0; row < changes.rowCount(); row++) {
            last[groups.ofRow()[row]] = row;
        }
        Arrays.sort(last);
        return changes.filter(last);
    }
}
