package dev.tarn.storage.part;

import dev.tarn.vector.Capacity;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import java.util.Arrays;
import java.util.function.IntPredicate;

/// Rows of a part, in ascending order, each with the index of the key that it has.
public final class Matches {
    /// So many rows are compared between checks for room.
    private static final int CHUNK_ROWS = 2048;

    private int[] keys = new int[0];
    private int[] rows = new int[0];
    private int size;

    public int[] keys() {
        return Rows.first(keys, size);
    }

    public int[] rows() {
        return Rows.first(rows, size);
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public Matches where(IntPredicate keepsRow) {
        var kept = new Matches();
        kept.reserve(size);
        for (int index = 0; index < size; index++) {
            if (keepsRow.test(rows[index])) {
                kept.add(keys[index], rows[index]);
            }
        }
        return kept;
    }

    void add(int key, int row) {
        reserve(1);
        keys[size] = key;
        rows[size++] = row;
    }

    /// Adds the rows of `stored`, numbered from `firstRow`, whose keys are among those of `wanted`
    /// from `from` up to `to`. Both ascend, and no wanted key repeats.
    void addEqual(Keys wanted, int from, int to, Keys stored, int firstRow) {
        if (wanted.asLongs().isPresent() && stored.asLongs().isPresent()) {
            long[] numbers = wanted.asLongs().get();
            long span = numbers[to - 1] - numbers[from];
            if (span >= 0 && span / Long.SIZE <= stored.size()) {
                addCloseLongs(numbers, from, to, stored.asLongs().get(), firstRow);
            } else {
                addEqualLongs(numbers, from, to, stored.asLongs().get(), firstRow);
            }
            return;
        }
        if (wanted.columns().getFirst()
                        instanceof LongVector(long[] wantedFirsts, Nulls wantedNulls)
                && stored.columns().getFirst()
                        instanceof LongVector(long[] storedFirsts, Nulls storedNulls)
                && !wantedNulls.any()
                && !storedNulls.any()) {
            // The first column mostly decides, and compares without looking at types.
            int key = from;
            int row = 0;
            while (key < to && row < storedFirsts.length) {
                int order =
                        wantedFirsts[key] == storedFirsts[row]
                                ? wanted.compare(key, stored, row)
                                : Long.compare(wantedFirsts[key], storedFirsts[row]);
                if (order == 0) {
                    add(key, firstRow + row);
                }
                key += order < 0 ? 1 : 0;
                row += order < 0 ? 0 : 1;
            }
            return;
        }
        int row = 0;
        for (int key = from; key < to && row < stored.size(); key++) {
            row = stored.search(row, Keys.Edge.START, wanted, key);
            while (row < stored.size() && stored.compare(row, wanted, key) == 0) {
                add(key, firstRow + row++);
            }
        }
    }

    /// For keys that lie close together, as ids do: a bitmap of them tests each row by itself, and
    /// counting its bits gives the key.
    private void addCloseLongs(long[] wanted, int from, int to, long[] stored, int firstRow) {
        long least = wanted[from];
        long greatest = wanted[to - 1];
        long[] words = new long[(int) ((greatest - least) >>> 6) + 1];
        int[] firstKeys = new int[words.length];
        for (int key = to - 1; key >= from; key--) {
            long offset = wanted[key] - least;
            words[(int) (offset >>> 6)] |= 1L << offset;
            firstKeys[(int) (offset >>> 6)] = key;
        }
        int start = 0;
        int end = stored.length;
        while (start < end && stored[start] < least) {
            start++;
        }
        while (start < end && stored[end - 1] > greatest) {
            end--;
        }
        for (; start < end; start += CHUNK_ROWS) {
            int chunkEnd = Math.min(end, start + CHUNK_ROWS);
            reserve(chunkEnd - start);
            int count = size;
            for (int row = start; row < chunkEnd; row++) {
                long offset = stored[row] - least;
                rows[count] = row;
                count += (int) (words[(int) (offset >>> 6)] >>> offset) & 1;
            }
            for (; size < count; size++) {
                long offset = stored[rows[size]] - least;
                int word = (int) (offset >>> 6);
                keys[size] = firstKeys[word] + Long.bitCount(words[word] & ((1L << offset) - 1));
                rows[size] += firstRow;
            }
        }
    }

    /// Has no branch on the keys, which a processor could not predict.
    private void addEqualLongs(long[] wanted, int from, int to, long[] stored, int firstRow) {
        int key = from;
        int row = 0;
        while (key < to && row < stored.length) {
            reserve(Math.min(CHUNK_ROWS, stored.length - row));
            int end = row + Math.min(CHUNK_ROWS, stored.length - row);
            int count = size;
            while (key < to && row < end) {
                long wantedKey = wanted[key];
                long storedKey = stored[row];
                keys[count] = key;
                rows[count] = firstRow + row;
                count += wantedKey == storedKey ? 1 : 0;
                key += wantedKey < storedKey ? 1 : 0;
                row += wantedKey < storedKey ? 0 : 1;
            }
            size = count;
        }
    }

    private void reserve(int count) {
        if (count > rows.length - size) {
            rows = Arrays.copyOf(rows, Capacity.grow(rows.length, (long) size + count));
            keys = Arrays.copyOf(keys, rows.length);
        }
    }
}
