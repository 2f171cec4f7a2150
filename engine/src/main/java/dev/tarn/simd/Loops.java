package dev.tarn.simd;

import java.util.Optional;

/// Loops over sets of rows, which have a bit for each row in words of 64.
public final class Loops {
    public static final Loops PLAIN = new Loops((_, _) -> Optional.empty());

    /// Each loop in whichever form is the faster by now.
    public static final Loops BEST = new Loops(new Rehearsals());

    /// Says which form of a loop is to do some work.
    @FunctionalInterface
    interface Choice {
        Optional<Lanes> lanesFor(Loop loop, int wordCount);
    }

    private final Choice choice;

    Loops(Choice choice) {
        this.choice = choice;
    }

    /// The loops on the Vector API, warm or not.
    public static Loops onVectors() {
        if (!VectorModule.load()) {
            throw new IllegalStateException("the JVM has no Vector API");
        }
        Optional<Lanes> lanes = Optional.of(new VectorLanes());
        return new Loops((_, _) -> lanes);
    }

    /// Writes the values of `rows` to the start of `values`, and gives that.
    public long[] unpack(Packed numbers, long[] rows, long[] values) {
        Optional<Lanes> lanes = choice.lanesFor(Loop.UNPACK, rows.length);
        PlainLoops.unpack(
                numbers,
                rows,
                lanes.isEmpty() ? 0 : lanes.get().unpack(numbers, rows, values),
                values);
        return values;
    }

    /// The same for a width of at most [Packed#MOST_INT_BITS].
    public int[] unpackInts(Packed numbers, long[] rows, int[] values) {
        Optional<Lanes> lanes = choice.lanesFor(Loop.UNPACK_INTS, rows.length);
        PlainLoops.unpackInts(
                numbers,
                rows,
                lanes.isEmpty() ? 0 : lanes.get().unpackInts(numbers, rows, values),
                values);
        return values;
    }

    /// Takes out of `rows` those whose value is not from `low` to `high`, and gives what is left.
    /// Both ends must be values that the numbers can stand for.
    public long[] keepBetween(Packed numbers, long low, long high, long[] rows) {
        Optional<Lanes> lanes = choice.lanesFor(Loop.KEEP_BETWEEN, rows.length);
        PlainLoops.keepBetween(
                numbers,
                low,
                high,
                rows,
                lanes.isEmpty() ? 0 : lanes.get().keepBetween(numbers, low, high, rows));
        return rows;
    }

    /// The numbers of the rows, in order.
    public int[] list(long[] rows) {
        int[] numbers = new int[PlainLoops.count(rows, rows.length)];
        Optional<Lanes> lanes = choice.lanesFor(Loop.LIST, rows.length);
        PlainLoops.list(rows, lanes.isEmpty() ? 0 : lanes.get().list(rows, numbers), numbers);
        return numbers;
    }

    /// A bit for each byte from `from` up to `to`, which is set for CR, LF, `first` and `second`.
    public long[] mark(byte[] bytes, int from, int to, byte first, byte second) {
        long[] marks = new long[Math.ceilDiv(to - from, Long.SIZE)];
        Optional<Lanes> lanes = choice.lanesFor(Loop.MARK, marks.length);
        PlainLoops.mark(
                bytes,
                from,
                to,
                first,
                second,
                marks,
                lanes.isEmpty() ? 0 : lanes.get().mark(bytes, from, to, first, second, marks));
        return marks;
    }
}
