package dev.tarn.bench.measure;

import dev.tarn.bench.engine.Session;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// How a query went on one engine.
public sealed interface Timing {
    record Measured(double firstMillis, double medianMillis) implements Timing {}

    /// An error or a wrong answer. Its times are NaN, as is every figure made from them.
    record Failed(String reason) implements Timing {
        @Override
        public double firstMillis() {
            return Double.NaN;
        }

        @Override
        public double medianMillis() {
            return Double.NaN;
        }
    }

    double firstMillis();

    double medianMillis();

    /// Runs `sql` once and then `runs` more times, reading and checking all its rows each time.
    static Timing of(Session session, String sql, RightAnswer right, int runs) {
        Timing first = once(session, sql, right);
        return first instanceof Failed
                ? first
                : summarize(
                        Stream.concat(
                                        Stream.of(first),
                                        Stream.generate(() -> once(session, sql, right))
                                                .limit(runs))
                                .toList());
    }

    static Timing once(Session session, String sql, RightAnswer right) {
        try {
            return checked(session.run(sql), right);
        } catch (SQLException failure) {
            return new Failed(failure.toString());
        }
    }

    static Timing checked(Session.Result result, RightAnswer right) {
        return right.faultIn(result.answer())
                .<Timing>map(fault -> new Failed("wrong answer: " + fault))
                .orElse(new Measured(result.millis(), result.millis()));
    }

    /// The first of some single runs and the median of the others, or the first failure.
    static Timing summarize(List<Timing> singleRuns) {
        Optional<Timing> failure = singleRuns.stream().filter(Failed.class::isInstance).findFirst();
        if (failure.isPresent()) {
            return failure.get();
        }
        double[] millis = singleRuns.stream().mapToDouble(Timing::firstMillis).toArray();
        int runs = millis.length - 1;
        Arrays.sort(millis, 1, millis.length);
        return new Measured(millis[0], (millis[(runs + 1) / 2] + millis[runs / 2 + 1]) / 2);
    }
}
