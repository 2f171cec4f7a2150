package dev.tarn.vector;

import dev.tarn.simd.Loops;
import java.util.Arrays;

/// Lists of row numbers.
public final class Rows {
    private Rows() {}

    public static int[] range(int from, int to) {
        int[] rows = new int[to - from];
        for (int index = 0; index < rows.length; index++) {
            rows[index] = from + index;
        }
        return rows;
    }

    /// The positions of the bits that are set, in order.
    public static int[] ofBits(long[] words) {
        return Loops.BEST.list(words);
    }

    /// The first `count` of `rows`, which is `rows` itself if that is all of them.
    public static int[] first(int[] rows, int count) {
        return count == rows.length ? rows : Arrays.copyOf(rows, count);
    }

    /// The rows below `rowCount` that are not among the ascending `rows`.
    public static int[] complement(int[] rows, int rowCount) {
        long[] others = RowBits.all(rowCount).words();
        for (int row : rows) {
            others[row >>> 6] &= ~(1L << row);
        }
        return ofBits(others);
    }

    public static void mark(boolean[] flags, int[] rows) {
        for (int row : rows) {
            flags[row] = true;
        }
    }

    /// The rows whose flag is `wanted`.
    public static int[] where(boolean[] flags, boolean wanted) {
        int[] rows = Scratch.ints(flags.length);
        int count = 0;
        for (int row = 0; row < flags.length; row++) {
            rows[count] = row;
            count += flags[row] == wanted ? 1 : 0;
        }
        return Arrays.copyOf(rows, count);
    }

    public static int[] take(int[] values, int[] rows) {
        int[] taken = new int[rows.length];
        for (int index = 0; index < rows.length; index++) {
            taken[index] = values[rows[index]];
        }
        return taken;
    }

    public static long[] take(long[] values, int[] rows) {
        long[] taken = new long[rows.length];
        for (int index = 0; index < rows.length; index++) {
            taken[index] = values[rows[index]];
        }
        return taken;
    }

    /// The greatest, or 0 if there are none.
    public static int highest(int[] rows) {
        int highest = 0;
        for (int row : rows) {
            highest = Math.max(highest, row);
        }
        return highest;
    }
}
