package dev.tarn.bench.stream;

import dev.tarn.bench.measure.Markdown;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Whether the two engines' results of a Nexmark query agree.
record Verdict(String text, Optional<String> difference) {
    /// The part of a result that every right answer shares.
    private record Determined(String description, UnaryOperator<NetRows> part) {}

    private static final Map<String, Determined> PARTLY_DETERMINED =
            Map.of(
                    "q9",
                    new Determined(
                            "but for the bidder and extra of tied bids",
                            rows ->
                                    rows.project(
                                            List.of(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 13))),
                    "q12",
                    new Determined(
                            "in each bidder's total; windows follow the clock",
                            rows -> rows.total(0, 1)),
                    "q18",
                    new Determined(
                            "in auction, bidder and time; bids tie",
                            rows -> rows.project(List.of(0, 1, 5))),
                    "q19",
                    new Determined(
                            "in auction, price and rank; bids tie",
                            rows -> rows.project(List.of(0, 2, 7))));

    static Verdict of(String query, NetRows tarn, NetRows flink) {
        if (flink.counts().isEmpty() && tarn.counts().isEmpty()) {
            return new Verdict("no rows", Optional.of("no rows to compare: raise --check-events"));
        }
        String equal = Markdown.count(tarn.rowCount()) + " rows equal";
        Optional<String> difference = tarn.differenceFrom(flink);
        Determined determined = PARTLY_DETERMINED.get(query);
        if (difference.isPresent() && determined != null) {
            equal += " " + determined.description();
            difference =
                    determined.part().apply(tarn).differenceFrom(determined.part().apply(flink));
        }
        return new Verdict(difference.isEmpty() ? equal : "different", difference);
    }
}
