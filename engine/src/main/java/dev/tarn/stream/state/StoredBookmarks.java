package dev.tarn.stream.state;

import dev.tarn.connector.Bookmarks;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.TextType;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The bookmarks of everything in one job, in a state table. Each owner sees only its own.
final class StoredBookmarks implements Bookmarks {
    /// The owner, the name and the value.
    static final StateShape SHAPE =
            StateShape.set(
                    List.of(TextType.VARCHAR),
                    List.of(TextType.VARCHAR),
                    List.of(BinaryType.VARBINARY));

    private static final int NAME = 1;
    private static final int VALUE = 2;

    private final StateTable table;
    private final String owner;

    StoredBookmarks(StateTable table, String owner) {
        this.table = table;
        this.owner = owner;
    }

    @Override
    public Optional<Bytes> get(String name) {
        int[] slots = slotsOf(name);
        return slots.length == 0
                ? Optional.empty()
                : Optional.ofNullable((Bytes) table.read(slots, VALUE, VALUE + 1).column(0).get(0));
    }

    @Override
    public void put(String name, Bytes value) {
        if (get(name).filter(value::equals).isPresent()) {
            return;
        }
        var content = new Value(BinaryType.VARBINARY, value);
        int[] slots = slotsOf(name);
        if (slots.length == 0) {
            table.add(row(Value.of(owner), Value.of(name), content));
        } else {
            table.set(VALUE, slots, ConstantVector.of(content, 1));
        }
    }

    @Override
    public void remove(String name) {
        table.remove(slotsOf(name));
    }

    @Override
    public Set<String> names() {
        Vector names =
                table.read(table.find(row(Value.of(owner))).rows(), NAME, NAME + 1).column(0);
        return IntStream.range(0, names.size())
                .mapToObj(row -> String.valueOf(names.get(row)))
                .collect(Collectors.toUnmodifiableSet());
    }

    private int[] slotsOf(String name) {
        return Arrays.stream(table.findEach(row(Value.of(owner), Value.of(name))))
                .filter(slot -> slot != StateTable.MISSING)
                .toArray();
    }

    private static Batch row(Value... values) {
        return Batch.of(1, Stream.of(values).map(value -> ConstantVector.of(value, 1)).toList());
    }
}
