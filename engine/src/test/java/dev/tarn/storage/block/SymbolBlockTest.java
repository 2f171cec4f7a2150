package dev.tarn.storage.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SymbolBlockTest {
    private static final int ROWS = 3000;
    private static final List<Bytes> WORDS =
            List.of("mountain ", "lake ", "冰斗湖", "\0", "a\0\0", "ice", " of the ", "tarn\0")
                    .stream()
                    .map(Bytes::of)
                    .toList();

    @Test
    void phrasesShrinkAndComeBackWhole() {
        for (int seed = 0; seed < 10; seed++) {
            var random = new Random(seed);
            FlatVector text = phrases(random);
            byte[] block = Blocks.encode(BinaryType.VARBINARY, text).bytes();
            assertThat((long) block.length).isLessThan(text.retainedBytes() * 2 / 3);
            assertThat(BlockCheck.problemOf(ByteBuffer.wrap(block), BinaryType.VARBINARY, ROWS))
                    .isEmpty();

            BlockReader reader = Blocks.open(ByteBuffer.wrap(block), ROWS);
            int from = random.nextInt(ROWS);
            assertSame(reader.read(0, ROWS), text);
            assertSame(reader.read(from, ROWS), text.slice(from, ROWS));
            for (int count : new int[] {0, 1, 20, 2 * ROWS}) {
                int[] rows = random.ints(count, 0, ROWS - from).toArray();
                assertSame(reader.take(from, rows), text.slice(from, ROWS).take(rows));
            }
        }
    }

    @Test
    void randomBytesAreLeftAsTheyAre() {
        var random = new Random(1);
        var noise = new BytesVectorBuilder(ROWS);
        for (int row = 0; row < ROWS; row++) {
            byte[] value = new byte[40];
            random.nextBytes(value);
            noise.append(Bytes.of(value));
        }
        assertThat(Blocks.encode(BinaryType.VARBINARY, noise.build()).bytes()[0])
                .isEqualTo((byte) Blocks.BYTES);
    }

    @Test
    void aChangedBlockIsRefusedOrReadWithoutFailing() {
        var random = new Random(1);
        byte[] block = Blocks.encode(BinaryType.VARBINARY, phrases(random)).bytes();
        int readable = 0;
        for (int round = 0; round < 500; round++) {
            byte[] changed = block.clone();
            changed[random.nextInt(round % 2 == 0 ? 4000 : block.length)] =
                    (byte) (round % 3 == 0 ? -1 : random.nextInt());
            if (BlockCheck.problemOf(ByteBuffer.wrap(changed), BinaryType.VARBINARY, ROWS)
                    .isEmpty()) {
                BlockReader reader = Blocks.open(ByteBuffer.wrap(changed), ROWS);
                assertThat(reader.read(0, ROWS).size()).isEqualTo(ROWS);
                assertThat(reader.take(0, random.ints(50, 0, ROWS).toArray()).size()).isEqualTo(50);
                readable++;
            }
        }
        assertThat(readable).isBetween(1, 499);
    }

    /// With NULLs, empty values, zero bytes, and now and then a byte that no symbol has.
    private static FlatVector phrases(Random random) {
        var text = new BytesVectorBuilder(ROWS);
        for (int row = 0; row < ROWS; row++) {
            if (row % 50 == 7) {
                text.appendNull();
                continue;
            }
            for (int words = random.nextInt(20); words > 0; words--) {
                text.write(WORDS.get(random.nextInt(WORDS.size())));
                if (random.nextInt(100) == 0) {
                    text.writeByte(random.nextBoolean() ? 0xFF : random.nextInt());
                }
            }
            text.endValue();
        }
        return text.build();
    }

    private static void assertSame(Vector actual, Vector expected) {
        assertThat(IntStream.range(0, actual.size()).mapToObj(actual::get).toList())
                .isEqualTo(IntStream.range(0, expected.size()).mapToObj(expected::get).toList());
    }
}
