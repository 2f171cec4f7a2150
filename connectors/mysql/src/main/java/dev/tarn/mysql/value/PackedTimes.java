package dev.tarn.mysql.value;

import dev.tarn.mysql.wire.Payload;
import org.jspecify.annotations.Nullable;

/// Dates and times in the log. A fraction follows, in a byte for each two of its digits.
///
/// ```
/// DATE       year(15 bits) month(4) day(5)                  least byte first
/// TIME       sign(1) hour(11) minute(6) second(6)           with the fraction, in two's complement
/// DATETIME   sign(1) year*13+month(17) day(5) hour(5) minute(6) second(6)
/// TIMESTAMP  seconds since 1970(32)
/// ```
final class PackedTimes {
    private static final int[] MICROS_PER_UNIT = {0, 10_000, 100, 1};
    private static final int CLOCK_BITS = 17;

    private PackedTimes() {}

    static @Nullable Long date(Payload in) {
        int bits = (int) in.little(3);
        return Contents.date(bits >> 9, (bits >> 5) & 15, bits & 31);
    }

    static long time(Payload in, int scale) {
        int fractionBytes = Math.ceilDiv(scale, 2);
        int fractionBits = fractionBytes * Byte.SIZE;
        long packed = in.big(3 + fractionBytes) - (0x80_0000L << fractionBits);
        long length = Math.abs(packed);
        long micros = (length & ((1L << fractionBits) - 1)) * MICROS_PER_UNIT[fractionBytes];
        return Long.signum(packed) * clock(length >> fractionBits, micros);
    }

    static @Nullable Long dateTime(Payload in, int scale) {
        long packed = in.big(5) - 0x80_0000_0000L;
        long micros = clock(packed & ((1 << CLOCK_BITS) - 1), fraction(in, scale));
        int date = (int) (packed >> CLOCK_BITS);
        return Contents.dateTime(
                Contents.date((date >> 5) / 13, (date >> 5) % 13, date & 31), micros);
    }

    static @Nullable Long instant(Payload in, int scale) {
        long micros = in.big(4) * Contents.MICROS_PER_SECOND + fraction(in, scale);
        return micros == 0 ? null : micros;
    }

    private static long clock(long bits, long micros) {
        return Contents.time(bits >> 12, (bits >> 6) & 63, bits & 63, micros);
    }

    private static long fraction(Payload in, int scale) {
        int bytes = Math.ceilDiv(scale, 2);
        return in.big(bytes) * MICROS_PER_UNIT[bytes];
    }
}
