package dev.tarn.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LoopsTest {
    private static final Loops VECTORS = Loops.onVectors();

    @ParameterizedTest
    @EnumSource
    void eachTwinGivesWhatThePlainLoopDoes(Loop loop) {
        for (int seed = 0; seed < 300; seed++) {
            var work = loop.sample(1 + 3 * seed, seed);
            assertThat(work.apply(VECTORS)).as("seed %d", seed).isEqualTo(work.apply(Loops.PLAIN));
        }
    }

    @Test
    void bothUnpackTheWantedRowsAtEveryWidth() {
        var random = new Random(1);
        for (int width = 1; width <= Packed.MOST_BITS; width++) {
            byte[] bytes = new byte[Packed.byteCount(4, width)];
            random.nextBytes(bytes);
            long[] rows = {-1, -1, random.nextLong(), random.nextBoolean() ? 0 : 5};
            var numbers = new Packed(bytes, width, -7);
            long[] expected =
                    BitSet.valueOf(rows).stream().mapToLong(row -> valueAt(numbers, row)).toArray();
            for (Loops loops : new Loops[] {Loops.PLAIN, VECTORS}) {
                assertThat(loops.unpack(numbers, rows, new long[expected.length]))
                        .isEqualTo(expected);
                if (width <= Packed.MOST_INT_BITS) {
                    assertThat(
                                    Arrays.stream(
                                                    loops.unpackInts(
                                                            numbers,
                                                            rows,
                                                            new int[expected.length]))
                                            .asLongStream()
                                            .toArray())
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void bothMarkDelimitersQuotesAndBreaks() {
        var random = new Random(2);
        byte[] text = new byte[500];
        byte[] alphabet = {',', '"', '\n', '\r', 'a', '-', (byte) 0xAC, (byte) 0x8A};
        var expected = new BitSet();
        for (int at = 3; at < text.length; at++) {
            int letter = random.nextInt(alphabet.length);
            text[at] = alphabet[letter];
            expected.set(at - 3, letter < 4);
        }
        for (Loops loops : new Loops[] {Loops.PLAIN, VECTORS}) {
            long[] marks = loops.mark(text, 3, text.length, (byte) ',', (byte) '"');
            assertThat(loops.list(marks)).isEqualTo(expected.stream().toArray());
        }
    }

    private static long valueAt(Packed numbers, int row) {
        BitSet bits =
                BitSet.valueOf(numbers.bytes())
                        .get(row * numbers.width(), (row + 1) * numbers.width());
        return numbers.base() + Arrays.stream(bits.toLongArray()).sum();
    }
}
