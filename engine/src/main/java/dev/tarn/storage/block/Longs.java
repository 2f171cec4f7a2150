package dev.tarn.storage.block;

import dev.tarn.vector.LongRange;
import java.nio.ByteBuffer;

/// A sequence of longs, in whichever of two encodings suits it.
///
/// ```
/// | 0 | packed longs |    or    | 1 | run-length longs |
/// ```
sealed interface Longs permits PackedLongs, RunLengthLongs {
    int PACKED = 0;
    int RUN_LENGTH = 1;

    /// Shorter runs would save space, but decode more slowly than packed values.
    int MIN_AVERAGE_RUN = 32;

    long[] read(int from, int to);

    long[] take(int first, int[] rows);

    /// See [BlockReader#keepBetween]. The range must lie within that of the values.
    boolean keepBetween(int from, int to, LongRange range, long[] kept);

    static void write(long[] values, BlockOutput out) {
        int runCount = RunLengthLongs.countRuns(values, values.length / MIN_AVERAGE_RUN + 1);
        if (runCount > 1 && runCount <= values.length / MIN_AVERAGE_RUN) {
            out.writeByte(RUN_LENGTH);
            RunLengthLongs.write(values, runCount, out);
        } else {
            out.writeByte(PACKED);
            PackedLongs.write(values, out);
        }
    }

    static Longs open(ByteBuffer in, int count) {
        return in.get() == PACKED ? PackedLongs.open(in, count) : RunLengthLongs.open(in);
    }
}
