package dev.tarn.storage.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.vector.LongRange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PackedLongsTest {
    private static final int ROWS = 300;

    @Test
    void keepsExactlyTheRowsInRangeAtEveryWidth() {
        Random random = new Random(1);
        for (int width = 1; width <= 56; width++) {
            for (int round = 0; round < 20; round++) {
                checkRandomRange(width, random);
            }
        }
    }

    private static void checkRandomRange(int width, Random random) {
        byte[] bytes = new byte[Math.ceilDiv(ROWS * width, Byte.SIZE) + Long.BYTES];
        random.nextBytes(bytes);
        PackedLongs packed = new PackedLongs(ByteBuffer.wrap(bytes), random.nextInt(), width);
        int from = random.nextInt(ROWS);
        int to = random.nextInt(from, ROWS) + 1;
        long one = packed.get(random.nextInt(from, to));
        long other = random.nextBoolean() ? one : packed.get(random.nextInt(ROWS));
        long low = Math.min(one, other);
        long high = Math.max(one, other);

        long[] kept = new long[Math.ceilDiv(to - from, Long.SIZE)];
        Arrays.fill(kept, -1L);
        packed.keepBetween(from, to, new LongRange(low, high), kept);

        BitSet expected = new BitSet();
        for (int row = from; row < to; row++) {
            expected.set(row - from, packed.get(row) >= low && packed.get(row) <= high);
        }
        assertThat(BitSet.valueOf(kept).get(0, to - from))
                .as("%d bits, from %d to %d", width, low, high)
                .isEqualTo(expected);
    }
}
