package dev.tarn.stream.compile;

import dev.tarn.error.Span;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.function.Kernel;
import dev.tarn.function.ScalarFunction;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.stream.flow.Time;
import dev.tarn.type.IntegerType;
import dev.tarn.type.IntervalType;
import dev.tarn.type.Layout;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The arithmetic of time that plans need.
final class Moments {
    static final long MILLISECOND = 1000;

    private static final Span NOWHERE = new Span(0, 0);

    /// Far enough apart to tell months and summer time from a fixed length.
    private static final List<Long> SAMPLES =
            Stream.of(0, 31, 68, 88, 190, 302, 308)
                    .map(days -> (19_723L + days) * IntervalType.MICROSECONDS_PER_DAY)
                    .toList();

    private Moments() {}

    static Expr shifted(Expr time, long micros, Type type) {
        return mapped(time, type, List.of("shift", micros), () -> value -> value + micros);
    }

    /// When a window is due: its last millisecond, on the clock of the watermarks.
    static Expr dueOf(Expr window, Timing.OfWindow timing) {
        Expr end =
                timing.part() == Timing.Part.WHOLE
                        ? call(
                                "end",
                                TimeWindows.TIME,
                                List.of(window),
                                (values, _) ->
                                        ((StructVector) values.getFirst().flatten()).field(1))
                        : window;
        Expr instant =
                timing.windows()
                        .zone()
                        .map(zone ->
                                mapped(
                                        end,
                                        IntegerType.BIGINT,
                                        zone,
                                        () -> new InstantFinder(zone)))
                        .orElse(end);
        return shifted(instant, -MILLISECOND, IntegerType.BIGINT);
    }

    /// The number of the stretch of time, between two bounds of any windows, that a reading lies
    /// in.
    static Expr sliceOf(Expr reading, TimeWindows windows) {
        long length =
                BigInteger.valueOf(windows.slideMicros())
                        .gcd(BigInteger.valueOf(windows.stepMicros()))
                        .longValueExact();
        return mapped(
                reading,
                IntegerType.BIGINT,
                windows,
                () -> value -> Math.floorDiv(value - windows.offsetMicros(), length));
    }

    /// The window from one reading of a clock to another.
    static Expr window(Expr start, Expr end) {
        return call(
                "window",
                TimeWindows.WINDOW,
                List.of(start, end, shifted(end, -MILLISECOND, end.type())),
                (values, rowCount) ->
                        new StructVector(
                                values.stream().map(Vector::flatten).toList(),
                                rowCount,
                                Nulls.NONE));
    }

    /// How far `value` lies after the one column that it reads, if that is always the same.
    static OptionalLong offsetOf(Expr value) {
        Set<Column> read = Exprs.columns(value);
        if (read.size() != 1
                || value.type().layout() != Layout.LONG
                || !Exprs.isDeterministic(value)) {
            return OptionalLong.empty();
        }
        Column time = read.iterator().next();
        Set<Long> offsets = new HashSet<>();
        for (long sample : SAMPLES) {
            Value moved =
                    Evaluator.constant(
                            Exprs.substitute(
                                    value,
                                    Map.of(
                                            time,
                                            new Expr.Literal(new Value(time.type(), sample)))));
            if (moved.isNull()) {
                return OptionalLong.empty();
            }
            offsets.add(moved.asLong() - sample);
        }
        return offsets.size() == 1
                ? OptionalLong.of(offsets.iterator().next())
                : OptionalLong.empty();
    }

    /// Whether it only adds constants to a column, or takes them away.
    static boolean isShift(Expr value) {
        return switch (Exprs.withoutRelabelling(value)) {
            case Expr.Ref _ -> true;
            case Expr.Call call when call.name().equals("+") || call.name().equals("-") ->
                    call.type() instanceof TimestampType
                            && call.arguments().stream()
                                    .allMatch(
                                            each -> each instanceof Expr.Literal || isShift(each));
            default -> false;
        };
    }

    private static Expr mapped(
            Expr time, Type type, Object variant, Supplier<LongUnaryOperator> changes) {
        return call(
                variant,
                type,
                List.of(time),
                (values, _) -> {
                    var times = (LongVector) values.getFirst().flatten();
                    return new LongVector(
                            Arrays.stream(times.values()).map(changes.get()).toArray(),
                            times.nulls());
                });
    }

    private static Expr call(Object variant, Type type, List<Expr> arguments, Kernel kernel) {
        return new Expr.Call(
                "time",
                variant,
                ScalarFunction.of(Exprs.typesOf(arguments), type, kernel).infallible(),
                arguments,
                NOWHERE);
    }

    /// The last instant at which the clocks of a zone show a reading. Neighbouring rows mostly have
    /// the same.
    private static final class InstantFinder implements LongUnaryOperator {
        private final ZoneId zone;
        private long lastReading = Time.START;
        private long lastInstant;

        InstantFinder(ZoneId zone) {
            this.zone = zone;
        }

        @Override
        public long applyAsLong(long reading) {
            if (reading != lastReading) {
                LocalDateTime local =
                        LocalDateTime.ofInstant(
                                Instant.EPOCH.plus(reading, ChronoUnit.MICROS), ZoneOffset.UTC);
                lastInstant =
                        ChronoUnit.MICROS.between(
                                Instant.EPOCH,
                                local.atZone(zone).withLaterOffsetAtOverlap().toInstant());
                lastReading = reading;
            }
            return lastInstant;
        }
    }
}
