package dev.tarn.mysql.value;

import dev.tarn.mysql.schema.ColumnType;
import dev.tarn.type.Bytes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.Int128;
import dev.tarn.type.IntervalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/// The steps that both decoders end with.
final class Contents {
    static final long MICROS_PER_SECOND = 1_000_000;

    private Contents() {}

    static Object decimal(BigDecimal number, ColumnType type) {
        BigDecimal scaled = number.setScale(type.scale(), RoundingMode.UNNECESSARY);
        return type.size() > DecimalType.MAX_PRECISION
                ? Bytes.of(scaled.toPlainString())
                : Int128.of(scaled.unscaledValue()).boxed();
    }

    /// Days since 1970. The zero date is MySQL's other way to say that there is none.
    static @Nullable Long date(int year, int month, int day) {
        if (year == 0 && month == 0 && day == 0) {
            return null;
        }
        try {
            return LocalDate.of(year, month, day).toEpochDay();
        } catch (DateTimeException _) {
            throw new BadRows("it has the date %04d-%02d-%02d".formatted(year, month, day));
        }
    }

    static long time(long hours, long minutes, long seconds, long micros) {
        return ((hours * 60 + minutes) * 60 + seconds) * MICROS_PER_SECOND + micros;
    }

    static @Nullable Long dateTime(@Nullable Long days, long micros) {
        return days == null ? null : days * IntervalType.MICROSECONDS_PER_DAY + micros;
    }
}
