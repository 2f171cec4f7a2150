package dev.tarn.stream.compile;

import dev.tarn.expression.Expr;
import dev.tarn.stream.flow.Lifetime;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// When all the rows with some keys have come, because those keys are a window of time.
record Closing(Expr due, Timing.Windows windows, boolean isByBounds) {
    /// Present if the keys have a whole window, or both its start and its end.
    static Optional<Closing> of(List<Expr> keys, Facts facts) {
        for (Expr key : keys) {
            if (facts.timingOf(key).orElse(null) instanceof Timing.OfWindow of) {
                var start = Optional.of(new Timing.OfWindow(of.windows(), Timing.Part.START));
                boolean isByBounds =
                        of.part() == Timing.Part.END
                                && keys.stream().map(facts::timingOf).anyMatch(start::equals);
                if (isByBounds || of.part() == Timing.Part.WHOLE) {
                    return Optional.of(
                            new Closing(Moments.dueOf(key, of), of.windows(), isByBounds));
                }
            }
        }
        return Optional.empty();
    }

    /// `others`, and what an operator that may close needs beside them.
    static List<Expr> withDue(Optional<Closing> closing, List<Expr> others) {
        return Stream.concat(others.stream(), closing.map(Closing::due).stream()).toList();
    }

    Lifetime lifetimeIn(Prepared input) {
        return new Lifetime.Until(input.positionOf(due), windows.clock());
    }
}
