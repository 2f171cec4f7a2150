package dev.tarn.vector.key;

import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Vector;
import dev.tarn.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// Keys of several columns, each as a fixed number of words: a number is its own word, and text is
/// the number that an index of that column gave it. The last words have a bit for each NULL.
final class CompositeIndex implements KeyIndex {
    private static final long[] NO_NULLS = {};

    private final List<Type> types;
    private final Map<Integer, BytesIndex> textIndexes = new HashMap<>();
    private final int width;
    private final HashSlots slots = new HashSlots();
    private final DictionaryCombinations combinations = new DictionaryCombinations();
    private long[] wordsById = new long[0];
    private int size;

    CompositeIndex(List<Type> types) {
        this.types = types;
        int wordCount = Math.ceilDiv(types.size(), Long.SIZE);
        for (int column = 0; column < types.size(); column++) {
            Layout layout = types.get(column).layout();
            wordCount += layout == Layout.WIDE ? 2 : 1;
            if (layout == Layout.BYTES || layout == Layout.LIST || layout == Layout.STRUCT) {
                textIndexes.put(column, new BytesIndex(types.get(column)));
            }
        }
        width = wordCount;
    }

    @Override
    public int[] add(List<Vector> keys) {
        return DictionaryCombinations.suit(keys)
                ? combinations.numbersOf(keys, this::addByHash)
                : addByHash(keys);
    }

    private int[] addByHash(List<Vector> keys) {
        long[][] words = toWords(keys, KeyIndex::add);
        return addAll(words, hashesOf(words));
    }

    private int[] addAll(long[][] words, long[] hashes) {
        int[] ids = findAll(words, hashes);
        for (int row : KeyIndex.rowsMissed(ids)) {
            int slot = slotOf(words, row, hashes[row]);
            int id = slots.idAt(slot);
            ids[row] = id == MISSING ? insert(words, row, slot, hashes[row]) : id;
        }
        return ids;
    }

    @Override
    public int[] find(List<Vector> keys) {
        long[][] words = toWords(keys, KeyIndex::find);
        return findAll(words, hashesOf(words));
    }

    /// Checks the candidates a word at a time, so that the processor can wait for many keys at
    /// once.
    private int[] findAll(long[][] words, long[] hashes) {
        int[] ids = slots.candidates(hashes);
        int[] rows = KeyIndex.rowsFound(ids);
        long differences = 0;
        for (int position = 0; position < words.length; position++) {
            differences |= differences(position, words[position], rows, ids);
        }
        for (int index = 0; differences != 0 && index < rows.length; index++) {
            ids[rows[index]] = slots.idAt(slotOf(words, rows[index], hashes[rows[index]]));
        }
        return ids;
    }

    private long differences(int position, long[] words, int[] rows, int[] ids) {
        long differences = 0;
        for (int row : rows) {
            differences |= wordsById[ids[row] * width + position] ^ wordAt(words, row);
        }
        return differences;
    }

    @Override
    public Vector keys(int column) {
        int position =
                column
                        + (int)
                                types.subList(0, column).stream()
                                        .filter(type -> type.layout() == Layout.WIDE)
                                        .count();
        LongVector values = LongVector.of(wordsAt(position));
        BytesIndex textIndex = textIndexes.get(column);
        return textIndex == null
                ? values.withNulls(nullsOf(column))
                : new DictionaryVector(textIndex.keys(0), values.toInts());
    }

    private long[] wordsAt(int position) {
        long[] words = new long[size];
        for (int id = 0; id < size; id++) {
            words[id] = wordsById[id * width + position];
        }
        return words;
    }

    private Nulls nullsOf(int column) {
        int position = width - Math.ceilDiv(types.size(), Long.SIZE) + column / Long.SIZE;
        long[] rows = new long[Math.ceilDiv(size, Long.SIZE)];
        for (int id = 0; id < size; id++) {
            rows[id >>> 6] |= ((wordsById[id * width + position] >>> column) & 1) << id;
        }
        return Nulls.of(BitSet.valueOf(rows));
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long retainedBytes() {
        long textBytes = textIndexes.values().stream().mapToLong(KeyIndex::retainedBytes).sum();
        return slots.retainedBytes() + (long) Long.BYTES * wordsById.length + textBytes;
    }

    /// The keys' words, as an array for each position in the key.
    private long[][] toWords(
            List<Vector> keys, BiFunction<KeyIndex, List<Vector>, int[]> numberText) {
        int rowCount = keys.getFirst().size();
        List<long[]> words = new ArrayList<>(width);
        long[][] nullBits = new long[Math.ceilDiv(types.size(), Long.SIZE)][];
        Arrays.fill(nullBits, NO_NULLS);
        for (int column = 0; column < types.size(); column++) {
            BytesIndex textIndex = textIndexes.get(column);
            if (textIndex != null) {
                words.add(
                        LongVector.ofInts(numberText.apply(textIndex, List.of(keys.get(column))))
                                .values());
                continue;
            }
            FlatVector values = Ordering.normalize(types.get(column), keys.get(column));
            if (types.get(column).layout() == Layout.WIDE) {
                WideVector wide = WideVector.from(values);
                words.add(new LongVector(wide.highs(), wide.nulls()).zeroWhereNull());
                words.add(new LongVector(wide.lows(), wide.nulls()).zeroWhereNull());
            } else {
                words.add(((LongVector) values).zeroWhereNull());
            }
            if (values.nulls().any() && nullBits[column / Long.SIZE] == NO_NULLS) {
                nullBits[column / Long.SIZE] = new long[rowCount];
            }
            for (int row : values.nulls().rows()) {
                nullBits[column / Long.SIZE][row] |= 1L << column;
            }
        }
        words.addAll(Arrays.asList(nullBits));
        return words.toArray(new long[0][]);
    }

    private long[] hashesOf(long[][] words) {
        long[] hashes = new long[words[0].length];
        int nullsStart = width - Math.ceilDiv(types.size(), Long.SIZE);
        for (int position = 0; position < nullsStart; position++) {
            mixInto(hashes, words[position]);
        }
        for (int position = nullsStart; position < width; position++) {
            addNullsInto(hashes, words[position]);
        }
        return hashes;
    }

    /// Leaves the hash of a row without NULLs as it is, and so need not look at a batch of those.
    private static void addNullsInto(long[] hashes, long[] nullBits) {
        for (int row = 0; row < nullBits.length; row++) {
            hashes[row] += Hashing.mix(nullBits[row]);
        }
    }

    private static void mixInto(long[] hashes, long[] words) {
        for (int row = 0; row < hashes.length; row++) {
            hashes[row] = Hashing.mix(hashes[row] + words[row]);
        }
    }

    private static long wordAt(long[] words, int row) {
        return words == NO_NULLS ? 0 : words[row];
    }

    private int slotOf(long[][] words, int row, long hash) {
        int slot = slots.first(hash);
        while (slots.idAt(slot) != MISSING && !matches(slots.idAt(slot), words, row)) {
            slot = slots.next(slot, hash);
        }
        return slot;
    }

    private boolean matches(int id, long[][] words, int row) {
        for (int position = 0; position < words.length; position++) {
            if (wordsById[id * width + position] != wordAt(words[position], row)) {
                return false;
            }
        }
        return true;
    }

    private int insert(long[][] words, int row, int slot, long hash) {
        long needed = (size + 1L) * width;
        if (needed > wordsById.length) {
            wordsById = Arrays.copyOf(wordsById, Capacity.grow(wordsById.length, needed));
        }
        for (int position = 0; position < width; position++) {
            wordsById[size * width + position] = wordAt(words[position], row);
        }
        slots.put(slot, hash, size);
        return size++;
    }
}
