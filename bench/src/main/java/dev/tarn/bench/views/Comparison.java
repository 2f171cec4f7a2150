package dev.tarn.bench.views;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Takes a small and a large database through the same steps by turns, so that both meet the same
/// JVM and disk.
final class Comparison {
    static final String NO_VIEW = "no_view";

    private final Shop small;
    private final Shop large;
    private final int rounds;

    record Figure(String step, double smallMillis, double largeMillis) {}

    Comparison(Shop small, Shop large, int rounds) {
        this.small = small;
        this.large = large;
        this.rounds = rounds;
    }

    List<Figure> measure(String view) throws SQLException {
        List<Figure> figures = new ArrayList<>();
        if (!view.equals(NO_VIEW)) {
            figures.add(new Figure("Fill", small.createView(view), large.createView(view)));
        }
        small.planDeletions(2 * rounds + 1);
        large.planDeletions(2 * rounds + 1);
        figures.addAll(medians(""));
        figures.add(new Figure("Reopen", small.reopen(), large.reopen()));
        figures.add(
                new Figure(
                        "First delete after that",
                        small.change(Shop.Change.DELETE),
                        large.change(Shop.Change.DELETE)));
        figures.addAll(medians(", reopened"));
        if (!view.equals(NO_VIEW)) {
            small.checkAndDropView(view);
            large.checkAndDropView(view);
        }
        return figures;
    }

    private List<Figure> medians(String suffix) throws SQLException {
        List<Figure> figures = new ArrayList<>();
        for (Shop.Change change : Shop.Change.values()) {
            double[] smallMillis = new double[rounds];
            double[] largeMillis = new double[rounds];
            for (int round = 0; round < rounds; round++) {
                smallMillis[round] = small.change(change);
                largeMillis[round] = large.change(change);
            }
            figures.add(
                    new Figure(change.title + suffix, median(smallMillis), median(largeMillis)));
        }
        return figures;
    }

    private static double median(double[] millis) {
        Arrays.sort(millis);
        return (millis[(millis.length - 1) / 2] + millis[millis.length / 2]) / 2;
    }
}
