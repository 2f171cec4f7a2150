package dev.tarn.vector.key;

import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/// Remembers the key number of each combination of entries of some small dictionaries, for as long
/// as batches share them. Grouping by a few flags then needs no hashing (TPC-H q01).
final class DictionaryCombinations {
    private static final int MOST_COMBINATIONS = 1 << 12;

    private List<FlatVector> dictionaries = List.of();
    private int[] idOfCombination = new int[0];

    static boolean suit(List<Vector> keys) {
        long combinations = 1;
        for (Vector key : keys) {
            if (!(key instanceof DictionaryVector column)) {
                return false;
            }
            combinations *= column.dictionary().size();
            if (combinations > MOST_COMBINATIONS) {
                return false;
            }
        }
        return true;
    }

    /// The number of each row's key, where `add` numbers the rows of combinations not seen yet.
    int[] numbersOf(List<Vector> keys, Function<List<Vector>, int[]> add) {
        int[] combinations = combine(keys);
        int[] ids = Rows.take(idOfCombination, combinations);
        if (areKnown(ids)) {
            return ids;
        }
        int[] firstRows = firstOfEachUnseen(combinations);
        int[] newIds = add.apply(keys.stream().map(key -> key.take(firstRows)).toList());
        for (int index = 0; index < newIds.length; index++) {
            idOfCombination[combinations[firstRows[index]]] = newIds[index];
        }
        return Rows.take(idOfCombination, combinations);
    }

    private int[] firstOfEachUnseen(int[] combinations) {
        int[] rows = new int[idOfCombination.length];
        int count = 0;
        for (int row = 0; row < combinations.length; row++) {
            if (idOfCombination[combinations[row]] == KeyIndex.MISSING) {
                idOfCombination[combinations[row]] = 0;
                rows[count++] = row;
            }
        }
        return Rows.first(rows, count);
    }

    private int[] combine(List<Vector> keys) {
        int[] combinations = new int[keys.getFirst().size()];
        int count = 1;
        boolean known = dictionaries.size() == keys.size();
        for (int column = 0; column < keys.size(); column++) {
            var key = (DictionaryVector) keys.get(column);
            known = known && dictionaries.get(column) == key.dictionary();
            addTimes(combinations, key.ids(), count);
            count *= key.dictionary().size();
        }
        if (!known) {
            dictionaries = keys.stream().map(key -> ((DictionaryVector) key).dictionary()).toList();
            idOfCombination = new int[count];
            Arrays.fill(idOfCombination, KeyIndex.MISSING);
        }
        return combinations;
    }

    private static void addTimes(int[] sums, int[] entries, int factor) {
        for (int row = 0; row < sums.length; row++) {
            sums[row] += entries[row] * factor;
        }
    }

    private static boolean areKnown(int[] ids) {
        int signs = 0;
        for (int id : ids) {
            signs |= id;
        }
        return signs >= 0;
    }
}
