package dev.tarn.stream.compile;

import dev.tarn.expression.Column;
import dev.tarn.stream.flow.Time;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.Optional;

/// How a column follows time.
sealed interface Timing {
    /// A time attribute: rows that are on time have a value after the watermark.
    record Moment(Time clock) implements Timing {}

    /// Something of the window that a row is in.
    record OfWindow(Windows windows, Part part) implements Timing {}

    /// The last three are in the order of a window's fields.
    enum Part {
        WHOLE,
        START,
        END,
        LAST_MOMENT
    }

    /// One use of a window function.
    ///
    /// @param rule a `TimeWindows` or a `Sessions`
    /// @param zone where the time is an instant, that of the clocks by which its windows are cut
    record Windows(Column column, Object rule, Time clock, Optional<ZoneId> zone) {}

    /// The clock of a value of this type, if that is a time attribute.
    default Optional<Time> clockAs(Type type) {
        return switch (this) {
            case Moment(Time clock) -> Optional.of(clock);
            case OfWindow(Windows windows, Part part) ->
                    Optional.of(windows.clock())
                            .filter(_ ->
                                    part == Part.LAST_MOMENT
                                            && type instanceof TimestampType time
                                            && time.zone().isPresent()
                                                    == windows.zone().isPresent());
        };
    }
}
