package dev.tarn.storage.block;

import dev.tarn.vector.LongRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;

/// Runs of equal values.
///
/// ```
/// | run count: 4 | the row after each run: packed | the value of each run: packed |
/// ```
record RunLengthLongs(int[] ends, long[] runValues) implements Longs {
    /// The number of runs, counted no further than `limit`.
    static int countRuns(long[] values, int limit) {
        int runCount = Math.min(1, values.length);
        for (int row = 1; row < values.length && runCount < limit; row++) {
            runCount += values[row] == values[row - 1] ? 0 : 1;
        }
        return runCount;
    }

    static void write(long[] values, int runCount, BlockOutput out) {
        int[] ends = new int[runCount];
        long[] runValues = new long[runCount];
        int run = 0;
        for (int end = 1; end <= values.length; end++) {
            if (end == values.length || values[end] != values[end - 1]) {
                ends[run] = end;
                runValues[run++] = values[end - 1];
            }
        }
        out.writeInt(runCount);
        PackedLongs.write(ends, out);
        PackedLongs.write(runValues, out);
    }

    static RunLengthLongs open(ByteBuffer in) {
        int runCount = in.getInt();
        int[] ends = PackedLongs.open(in, runCount).readInts(0, runCount, 0);
        return new RunLengthLongs(ends, PackedLongs.open(in, runCount).read(0, runCount));
    }

    @Override
    public long[] read(int from, int to) {
        long[] values = new long[to - from];
        for (int row = from, run = runOf(from); row < to; run++) {
            int end = Math.min(ends[run], to);
            Arrays.fill(values, row - from, end - from, runValues[run]);
            row = end;
        }
        return values;
    }

    @Override
    public long[] take(int first, int[] rows) {
        long[] values = new long[rows.length];
        int run = 0;
        int start = 0;
        for (int index = 0; index < rows.length; index++) {
            int row = first + rows[index];
            if (row < start || row >= ends[run]) {
                // Rows mostly ascend, and so mostly lie in the same run or the next.
                run = row >= start && row < ends[run + 1] ? run + 1 : runOf(row);
                start = run == 0 ? 0 : ends[run - 1];
            }
            values[index] = runValues[run];
        }
        return values;
    }

    @Override
    public boolean keepBetween(int from, int to, LongRange range, long[] kept) {
        var inside = new BitSet(to - from);
        for (int row = from, run = runOf(from); row < to; row = ends[run++]) {
            if (runValues[run] >= range.lowest() && runValues[run] <= range.highest()) {
                inside.set(row - from, Math.min(ends[run], to) - from);
            }
        }
        long[] words = Arrays.copyOf(inside.toLongArray(), kept.length);
        for (int word = 0; word < kept.length; word++) {
            kept[word] &= words[word];
        }
        return true;
    }

    private int runOf(int row) {
        int found = Arrays.binarySearch(ends, row);
        return found >= 0 ? found + 1 : -found - 1;
    }
}
