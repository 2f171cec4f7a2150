package dev.tarn.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyDecoderTest {
    @Test
    void unpacksWhatTheLibraryPacks() throws IOException {
        var random = new Random(1);
        for (int round = 0; round < 300; round++) {
            byte[] plain = new byte[random.nextInt(round % 10 == 0 ? 200_000 : 2000)];
            random.nextBytes(plain);
            int longest = 1 + random.nextInt(100);
            for (int at = 1; at < plain.length; at += random.nextInt(3 * longest + 1)) {
                int distance = 1 + random.nextInt(Math.min(at, random.nextBoolean() ? 10 : 70_000));
                for (int end = Math.min(plain.length, at + random.nextInt(longest));
                        at < end;
                        at++) {
                    plain[at] = plain[at - distance];
                }
            }
            byte[] target = new byte[plain.length + PageBytes.PADDING];
            assertThat(decode(Snappy.compress(plain), target, plain.length)).isTrue();
            assertThat(Arrays.copyOf(target, plain.length)).isEqualTo(plain);
        }
    }

    @Test
    void followsADistanceOfFourBytes() throws IOException {
        byte[] target = new byte[32];
        assertThat(decode(HexFormat.of().parseHex("05" + "046162" + "0b02000000"), target, 5))
                .isTrue();
        assertThat(target).startsWith('a', 'b', 'a', 'b', 'a');
    }

    @Test
    void refusesAWrongLengthOrDistance() throws IOException {
        for (String packed :
                new String[] {
                    "03046162",
                    "02046162",
                    "0408616263",
                    "0300610a0100",
                    "0300610600" + "00",
                    "030861"
                }) {
            assertThat(decode(HexFormat.of().parseHex(packed), new byte[32], 3))
                    .as(packed)
                    .isFalse();
        }
    }

    private static boolean decode(byte[] packed, byte[] target, int length) throws IOException {
        return SnappyDecoder.decode(
                new PageBytes(
                        Arrays.copyOf(packed, packed.length + PageBytes.PADDING), 0, packed.length),
                target,
                length);
    }
}
