package dev.tarn.mysql.value;

import dev.tarn.mysql.wire.Payload;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Decimals in the log: nine digits in four bytes, on both sides of the point, with the odd digits
/// outermost. The first bit is set in a positive number, and a negative one is inverted.
final class PackedDecimals {
    private static final int GROUP_DIGITS = 9;
    private static final int[] BYTES_FOR_DIGITS = {0, 1, 1, 2, 2, 3, 3, 4, 4, 4};

    private PackedDecimals() {}

    static BigDecimal read(Payload in, int precision, int scale) {
        int whole = precision - scale;
        boolean isNegative = (in.peek() & 0x80) == 0;
        BigInteger digits = BigInteger.ZERO;
        int done = 0;
        while (done < precision) {
            int count =
                    done == 0 && whole % GROUP_DIGITS > 0
                            ? whole % GROUP_DIGITS
                            : Math.min(GROUP_DIGITS, precision - done);
            int bits = BYTES_FOR_DIGITS[count] * Byte.SIZE;
            long group = in.big(BYTES_FOR_DIGITS[count]);
            group ^= done == 0 ? 1L << (bits - 1) : 0;
            group ^= isNegative ? (1L << bits) - 1 : 0;
            digits = digits.multiply(BigInteger.TEN.pow(count)).add(BigInteger.valueOf(group));
            done += count;
        }
        return new BigDecimal(isNegative ? digits.negate() : digits, scale);
    }
}
