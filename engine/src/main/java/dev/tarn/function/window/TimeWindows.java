package dev.tarn.function.window;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.ScalarFunction;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Field;
import dev.tarn.type.IntervalType;
import dev.tarn.type.StructType;
import dev.tarn.type.TimestampType;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.ListVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.StructVector;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/// Finds the windows that a time falls in. Windows start every `slideMicros`, counted from the
/// epoch plus `offsetMicros`. From each start, one ends every `stepMicros`, as far as `sizeMicros`.
public record TimeWindows(long sizeMicros, long slideMicros, long stepMicros, long offsetMicros) {
    public static final TimestampType TIME = new TimestampType(3, Optional.empty());

    private static final long MOST_WINDOWS_OF_A_ROW = 100_000;
    static final long LONGEST_MICROS = 10_000 * 366 * IntervalType.MICROSECONDS_PER_DAY;
    public static final StructType WINDOW =
            new StructType(
                    List.of(
                            new Field("start", TIME, false),
                            new Field("end", TIME, false),
                            new Field("time", TIME, false)));

    public TimeWindows {
        if (sizeMicros <= 0
                || slideMicros <= 0
                || stepMicros <= 0
                || sizeMicros % stepMicros != 0) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "a window's intervals must be positive, and its size a multiple of its step");
        }
        if (Math.max(sizeMicros, slideMicros) > LONGEST_MICROS
                || sizeMicros / Math.min(slideMicros, stepMicros) > MOST_WINDOWS_OF_A_ROW) {
            throw SqlError.of(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a window can last 10,000 years, and a row can fall in %,d of them",
                    MOST_WINDOWS_OF_A_ROW);
        }
    }

    public long mostOfOneRow() {
        return Math.ceilDiv(sizeMicros, Math.min(slideMicros, stepMicros));
    }

    /// From a time to an array of its windows, which is empty for NULL.
    public ScalarFunction function() {
        return ScalarFunction.of(
                        List.of(TIME),
                        new ArrayType(WINDOW, false),
                        (arguments, _) -> assign((LongVector) arguments.getFirst().flatten()))
                .with(ScalarFunction.NullRule.NEVER)
                .infallible();
    }

    private ListVector assign(LongVector times) {

        long[] starts = new long[Capacity.checked(mostOfOneRow() * times.size())];
        long[] ends = new long[starts.length];
        int[] offsets = new int[times.size() + 1];
        int count = 0;
        for (int row = 0; row < times.size(); row++) {
            long time = times.values()[row];
            long start = time - Math.floorMod(time - offsetMicros % slideMicros, slideMicros);
            for (; !times.isNull(row) && start + sizeMicros > time; start -= slideMicros) {
                long firstEnd =
                        stepMicros == sizeMicros
                                ? start + sizeMicros
                                : time - (time - start) % stepMicros + stepMicros;
                for (long end = firstEnd; end <= start + sizeMicros; end += stepMicros) {
                    starts[count] = start;
                    ends[count++] = end;
                }
            }
            offsets[row + 1] = count;
        }
        long[] allEnds = Arrays.copyOf(ends, count);
        long[] lastMoments = new long[allEnds.length];
        Arrays.setAll(lastMoments, index -> allEnds[index] - 1000);
        List<FlatVector> fields =
                List.of(
                        new LongVector(Arrays.copyOf(starts, count), Nulls.NONE),
                        new LongVector(allEnds, Nulls.NONE),
                        new LongVector(lastMoments, Nulls.NONE));
        return new ListVector(
                new StructVector(fields, allEnds.length, Nulls.NONE), offsets, Nulls.NONE);
    }
}
