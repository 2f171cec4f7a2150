package dev.tarn.function.window;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.ScalarFunction;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Type;
import java.util.List;

/// Windows that last until a key has had no row for `gapMicros`. A row's window depends on other
/// rows, so only a dataflow can run this function, which it takes apart.
///
/// @param takesGroupKeys whether the keys are those of the GROUP BY in which it stands, and not its
///   arguments after the time
public record Sessions(long gapMicros, boolean takesGroupKeys) {
    public Sessions {
        if (gapMicros <= 0 || gapMicros > TimeWindows.LONGEST_MICROS) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "a session's gap must be positive, and at most 10,000 years");
        }
    }

    public ScalarFunction function(List<Type> parameters) {
        return ScalarFunction.of(
                        parameters,
                        new ArrayType(TimeWindows.WINDOW, false),
                        (_, _) -> {
                            throw SqlError.unsupported("SESSION in this place");
                        })
                .with(ScalarFunction.NullRule.NEVER)
                .infallible();
    }
}
