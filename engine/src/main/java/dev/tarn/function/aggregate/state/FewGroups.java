package dev.tarn.function.aggregate.state;

/// Sums and counts a batch that has few groups. Neighbouring rows then often add to the same cell,
/// and each must wait for the last, so here four take turns (`by_role` in `bench/run versions`).
public final class FewGroups {
    private static final int MOST_GROUPS = 64;
    private static final int FEWEST_ROWS = 1024;
    private static final int MOST_ROWS = 1 << 14;
    private static final int LANES = 4;

    /// A cell has its count above this many bits of sum, so that one addition serves both.
    private static final int SUM_BITS = 50;

    private static final long ONE_ROW = 1L << SUM_BITS;

    /// So many bits, times the rows of a lane, still leave the sum its sign.
    private static final int VALUE_BITS = 37;

    interface Totals {
        void add(int group, long sum, long count);
    }

    private FewGroups() {}

    static boolean suit(int groupCount, int rowCount) {
        return groupCount <= MOST_GROUPS && rowCount >= FEWEST_ROWS && rowCount <= MOST_ROWS;
    }

    /// False, having done nothing, if a value is too large.
    static boolean sum(int[] groups, long[] values, Totals totals) {
        if (magnitudesOf(values) >>> VALUE_BITS != 0) {
            return false;
        }
        long[] cells = cellsOf(groups, values);
        for (int cell = 0; cell < cells.length; cell++) {
            long sum = cells[cell] << (Long.SIZE - SUM_BITS) >> (Long.SIZE - SUM_BITS);
            if (cells[cell] != 0) {
                totals.add(cell % MOST_GROUPS, sum, (cells[cell] - sum) >> SUM_BITS);
            }
        }
        return true;
    }

    static void count(int[] groups, long[] counts) {
        int[] cells = new int[MOST_GROUPS * LANES];
        int row = 0;
        for (; row <= groups.length - LANES; row += LANES) {
            cells[cellOf(groups[row], 0)]++;
            cells[cellOf(groups[row + 1], 1)]++;
            cells[cellOf(groups[row + 2], 2)]++;
            cells[cellOf(groups[row + 3], 3)]++;
        }
        for (; row < groups.length; row++) {
            counts[groups[row]]++;
        }
        for (int cell = 0; cell < cells.length; cell++) {
            if (cells[cell] != 0) {
                counts[cell % MOST_GROUPS] += cells[cell];
            }
        }
    }

    private static long magnitudesOf(long[] values) {
        long magnitudes = 0;
        for (long value : values) {
            magnitudes |= value ^ (value >> 63);
        }
        return magnitudes;
    }

    private static long[] cellsOf(int[] groups, long[] values) {
        long[] cells = new long[MOST_GROUPS * LANES];
        int row = 0;
        for (; row <= groups.length - LANES; row += LANES) {
            cells[cellOf(groups[row], 0)] += values[row] + ONE_ROW;
            cells[cellOf(groups[row + 1], 1)] += values[row + 1] + ONE_ROW;
            cells[cellOf(groups[row + 2], 2)] += values[row + 2] + ONE_ROW;
            cells[cellOf(groups[row + 3], 3)] += values[row + 3] + ONE_ROW;
        }
        for (; row < groups.length; row++) {
            cells[cellOf(groups[row], row % LANES)] += values[row] + ONE_ROW;
        }
        return cells;
    }

    /// The mask changes nothing, but tells the compiler that the cell is in bounds.
    private static int cellOf(int group, int lane) {
        return (group & (MOST_GROUPS - 1)) + lane * MOST_GROUPS;
    }
}
