package dev.tarn.vector.key;

import dev.tarn.type.Type;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Scratch;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keys of one column of text, or of nested values as bytes. Each entry of a dictionary is looked
/// up once, however many batches share it.
final class BytesIndex implements KeyIndex {
    /// Clearing the cache costs far less for an entry than a look-up does for a row.
    private static final int MOST_ENTRIES_PER_ROW = 256;

    private final Type type;
    private final HashSlots slots = new HashSlots();
    private final BytesVectorBuilder keysById = new BytesVectorBuilder(16);
    private long keyBytes;
    private int nullId = MISSING;
    private @Nullable FlatVector lastDictionary;
    private int[] idOfEntry = new int[0];
    private int unseenCount;

    BytesIndex(Type type) {
        this.type = type;
    }

    @Override
    public int[] add(List<Vector> keys) {
        if (keys.getFirst() instanceof DictionaryVector(BytesVector dictionary, int[] entries)
                && (dictionary == lastDictionary
                        || dictionary.size() <= (long) MOST_ENTRIES_PER_ROW * entries.length)) {
            return addEntries(dictionary, entries);
        }
        var values = (BytesVector) Ordering.normalize(type, keys.getFirst());
        return addRows(values);
    }

    @Override
    public int[] find(List<Vector> keys) {
        if (keys.getFirst() instanceof DictionaryVector(FlatVector dictionary, int[] entries)
                && dictionary.size() < entries.length) {
            return Rows.take(find(List.of(dictionary)), entries);
        }
        var values = (BytesVector) Ordering.normalize(type, keys.getFirst());
        int[] ids = new int[values.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] =
                    values.isNull(row)
                            ? nullId
                            : slots.idAt(slotOf(values, row, Hashing.ofBytes(values, row)));
        }
        return ids;
    }

    @Override
    public int size() {
        return keysById.size();
    }

    @Override
    public BytesVector keys(int column) {
        return keysById.build();
    }

    @Override
    public long retainedBytes() {
        return slots.retainedBytes() + keyBytes + (long) Integer.BYTES * size();
    }

    private int[] addRows(BytesVector values) {
        long[] hashes = Hashing.ofBytes(values);
        slots.prepareFor(hashes);
        int[] ids = new int[values.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = addRow(values, row, hashes[row]);
        }
        return ids;
    }

    private int[] addEntries(BytesVector dictionary, int[] entries) {
        if (dictionary != lastDictionary) {
            lastDictionary = dictionary;
            idOfEntry = new int[dictionary.size()];
            Arrays.fill(idOfEntry, MISSING);
            unseenCount = idOfEntry.length;
        }
        if (unseenCount > 0) {
            addUnseen(dictionary, entries);
        }
        return Rows.take(idOfEntry, entries);
    }

    private void addUnseen(BytesVector dictionary, int[] entries) {
        int[] unseen = Scratch.ints(entries.length);
        int[] newEntries = Arrays.copyOf(unseen, listUnseen(entries, unseen));
        if (newEntries.length > 0) {
            // Copying them together waits for their memory all at once.
            int[] ids = addRows(dictionary.take(newEntries));
            for (int index = 0; index < ids.length; index++) {
                idOfEntry[newEntries[index]] = ids[index];
            }
            unseenCount -= ids.length;
        }
    }

    /// Lists once each entry that has no number yet, gives it a passing one, and counts them.
    private int listUnseen(int[] entries, int[] unseen) {
        int count = 0;
        for (int entry : entries) {
            if (idOfEntry[entry] == MISSING) {
                idOfEntry[entry] = 0;
                unseen[count++] = entry;
            }
        }
        return count;
    }

    private int addRow(BytesVector values, int row, long hash) {
        if (values.isNull(row)) {
            if (nullId == MISSING) {
                nullId = size();
                keysById.appendNull();
            }
            return nullId;
        }

        int slot = slotOf(values, row, hash);
        int id = slots.idAt(slot);
        if (id == MISSING) {
            id = size();
            keysById.append(values.valueAt(row));
            keyBytes += values.lengthAt(row);
            slots.put(slot, hash, id);
        }
        return id;
    }

    private int slotOf(BytesVector values, int row, long hash) {
        int slot = slots.first(hash);
        while (slots.idAt(slot) != MISSING
                && !keysById.valueAt(slots.idAt(slot)).equals(values.valueAt(row))) {
            slot = slots.next(slot, hash);
        }
        return slot;
    }
}
