package dev.tarn.bind.value;

import dev.tarn.bind.scope.Context;
import dev.tarn.bind.scope.Following;
import dev.tarn.function.CallSite;
import dev.tarn.function.Kernel;
import dev.tarn.function.ScalarFunction;
import dev.tarn.function.library.FunctionLibrary;
import dev.tarn.plan.StreamCall;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.Vector;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/// In a stream, makes a function such as `now()` read the clock for each batch.
record ClockCalls(Context context) {
    /// Changes every field of a date and a time.
    private static final Duration LATER = Duration.ofDays(400).plusSeconds(3661);

    ScalarFunction running(CallSite site, ScalarFunction function) {
        Optional<InstantSource> clock = context.tables().following().flatMap(Following::clock);
        boolean marksTime = site.name().equals(StreamCall.PROCESSING_TIME);
        if (!marksTime && (clock.isEmpty() || !readsClock(site, function))) {
            return function;
        }
        InstantSource source =
                context.tables().following().isPresent()
                        ? clock.orElse(InstantSource.system())
                        : InstantSource.fixed(site.now());
        Kernel kernel =
                (arguments, rowCount) ->
                        at(site, source.instant()).kernel().apply(arguments, rowCount);
        return new ScalarFunction(
                function.parameters(),
                function.result(),
                kernel,
                function.nullRule(),
                false,
                function.canFail());
    }

    private static boolean readsClock(CallSite site, ScalarFunction function) {
        if (!function.deterministic()
                || function.canFail()
                || !site.types().equals(function.parameters())
                || site.arguments().stream().anyMatch(argument -> argument.constant().isEmpty())) {
            return false;
        }
        List<Vector> arguments =
                site.arguments().stream()
                        .<Vector>map(
                                argument -> ConstantVector.of(argument.constant().orElseThrow(), 1))
                        .toList();
        return !Objects.equals(
                function.kernel().apply(arguments, 1).get(0),
                at(site, site.now().plus(LATER)).kernel().apply(arguments, 1).get(0));
    }

    private static ScalarFunction at(CallSite site, Instant now) {
        return FunctionLibrary.BUILT_IN.scalar(
                new CallSite(site.name(), site.arguments(), site.semantics(), now));
    }
}
