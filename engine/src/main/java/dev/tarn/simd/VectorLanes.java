package dev.tarn.simd;

import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.ULE;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/// The only class that needs the Vector API. Its loops have no branch that depends on the data, so
/// the code that was compiled for a rehearsal stays good for real rows.
final class VectorLanes implements Lanes {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_512;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_512;
    private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_512;
    private static final int INT_LANES = 16;
    private static final int LONG_LANES = 8;

    /// For each width, the byte of the packed numbers that each byte of the lanes takes.
    private final byte[] longSpreads = spreads(Packed.MOST_BITS, Long.BYTES);

    private final byte[] intSpreads = spreads(Packed.MOST_INT_BITS, Integer.BYTES);

    private final long[] longLanes = LongStream.range(0, LONG_LANES).toArray();
    private final int[] intLanes = IntStream.range(0, INT_LANES).toArray();

    /// Narrower processors would emulate these vectors, slowly.
    static boolean suitProcessor() {
        return ByteVector.SPECIES_PREFERRED.length() >= BYTES.length();
    }

    @Override
    public int unpack(Packed numbers, long[] rows, long[] values) {
        int wordCount = wordsWithRoom(rows, values.length);
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        ByteVector spread = ByteVector.fromArray(BYTES, longSpreads, width * BYTES.length());
        LongVector shifts = LongVector.fromArray(LONGS, longLanes, 0).mul(width).and(Byte.SIZE - 1);
        LongVector mask = LongVector.broadcast(LONGS, numbers.mask());
        LongVector base = LongVector.broadcast(LONGS, numbers.base());
        int done = 0;
        for (int step = 0; step < wordCount * Long.BYTES; step++) {
            long wanted = (rows[step >>> 3] >>> (step * LONG_LANES)) & 0xFF;
            spread.selectFrom(ByteVector.fromArray(BYTES, bytes, step * width))
                    .reinterpretAsLongs()
                    .lanewise(LSHR, shifts)
                    .and(mask)
                    .add(base)
                    .compress(VectorMask.fromLong(LONGS, wanted))
                    .intoArray(values, done);
            done += Long.bitCount(wanted);
        }
        return wordCount;
    }

    @Override
    public int unpackInts(Packed numbers, long[] rows, int[] values) {
        int wordCount = wordsWithRoom(rows, values.length);
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        ByteVector spread = ByteVector.fromArray(BYTES, intSpreads, width * BYTES.length());
        IntVector shifts = IntVector.fromArray(INTS, intLanes, 0).mul(width).and(Byte.SIZE - 1);
        IntVector mask = IntVector.broadcast(INTS, (int) numbers.mask());
        IntVector base = IntVector.broadcast(INTS, (int) numbers.base());
        int done = 0;
        for (int step = 0; step < wordCount * Integer.BYTES; step++) {
            long wanted = (rows[step >>> 2] >>> (step * INT_LANES)) & 0xFFFF;
            spread.selectFrom(ByteVector.fromArray(BYTES, bytes, step * 2 * width))
                    .reinterpretAsInts()
                    .lanewise(LSHR, shifts)
                    .and(mask)
                    .add(base)
                    .compress(VectorMask.fromLong(INTS, wanted))
                    .intoArray(values, done);
            done += Long.bitCount(wanted);
        }
        return wordCount;
    }

    @Override
    public int keepBetween(Packed numbers, long low, long high, long[] rows) {
        byte[] bytes = numbers.bytes();
        int width = numbers.width();
        ByteVector spread = ByteVector.fromArray(BYTES, longSpreads, width * BYTES.length());
        LongVector shifts = LongVector.fromArray(LONGS, longLanes, 0).mul(width).and(Byte.SIZE - 1);
        LongVector mask = LongVector.broadcast(LONGS, numbers.mask());
        LongVector lowest = LongVector.broadcast(LONGS, low - numbers.base());
        LongVector span = LongVector.broadcast(LONGS, high - low);
        for (int word = 0; word < rows.length; word++) {
            long inside = 0;
            for (int step = 0; step < Long.BYTES; step++) {
                inside |=
                        spread.selectFrom(
                                                ByteVector.fromArray(
                                                        BYTES,
                                                        bytes,
                                                        (word * Long.BYTES + step) * width))
                                        .reinterpretAsLongs()
                                        .lanewise(LSHR, shifts)
                                        .and(mask)
                                        .sub(lowest)
                                        .compare(ULE, span)
                                        .toLong()
                                << (step * LONG_LANES);
            }
            rows[word] &= inside;
        }
        return rows.length;
    }

    @Override
    public int list(long[] rows, int[] numbers) {
        int wordCount = wordsWithRoom(rows, numbers.length);
        IntVector lanes = IntVector.fromArray(INTS, intLanes, 0);
        int done = 0;
        for (int step = 0; step < wordCount * Integer.BYTES; step++) {
            long wanted = (rows[step >>> 2] >>> (step * INT_LANES)) & 0xFFFF;
            lanes.add(step * INT_LANES)
                    .compress(VectorMask.fromLong(INTS, wanted))
                    .intoArray(numbers, done);
            done += Long.bitCount(wanted);
        }
        return wordCount;
    }

    @Override
    public int mark(byte[] bytes, int from, int to, byte first, byte second, long[] marks) {
        int wordCount = (to - from) / Long.SIZE;
        for (int word = 0; word < wordCount; word++) {
            ByteVector text = ByteVector.fromArray(BYTES, bytes, from + word * Long.SIZE);
            marks[word] =
                    text.eq(first)
                            .or(text.eq(second))
                            .or(text.eq((byte) '\n'))
                            .or(text.eq((byte) '\r'))
                            .toLong();
        }
        return wordCount;
    }

    /// A store writes a whole vector, so the words that give the last few values are left out.
    private static int wordsWithRoom(long[] rows, int room) {
        int wordCount = rows.length;
        for (int spare = room - PlainLoops.count(rows, wordCount);
                wordCount > 0 && spare < INT_LANES; ) {
            spare += Long.bitCount(rows[--wordCount]);
        }
        return wordCount;
    }

    private static byte[] spreads(int mostBits, int laneBytes) {
        byte[] spreads = new byte[(mostBits + 1) * BYTES.length()];
        for (int index = 0; index < spreads.length; index++) {
            int width = index / BYTES.length();
            int place = index % BYTES.length();
            spreads[index] = (byte) (place / laneBytes * width / Byte.SIZE + place % laneBytes);
        }
        return spreads;
    }
}
