package dev.tarn.stream.compile;

import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.JoinKeys;
import dev.tarn.stream.flow.Time;
import dev.tarn.type.IntegerType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/// Finds in a join's condition how long a row can wait for a partner: until its window closes, or
/// for as long as the two sides' times may differ.
record TimeBounds(Changelog left, Changelog right) {
    Optional<JoinPlanner.Bounds> of(JoinKeys keys) {
        return byWindow(keys).or(() -> byInterval(keys));
    }

    private Optional<JoinPlanner.Bounds> byWindow(JoinKeys keys) {
        List<JoinKeys.Key> alike =
                keys.keys().stream()
                        .filter(key ->
                                left.facts().timingOf(key.left()).orElse(null)
                                                instanceof Timing.OfWindow first
                                        && right.facts().timingOf(key.right()).orElse(null)
                                                instanceof Timing.OfWindow second
                                        && first.part() == second.part()
                                        && first.windows().clock() == second.windows().clock())
                        .toList();
        return Closing.of(alike.stream().map(JoinKeys.Key::left).toList(), left.facts())
                .flatMap(first ->
                        Closing.of(alike.stream().map(JoinKeys.Key::right).toList(), right.facts())
                                .map(second ->
                                        new JoinPlanner.Bounds(
                                                first.due(),
                                                second.due(),
                                                first.windows().clock(),
                                                true,
                                                0)));
    }

    private Optional<JoinPlanner.Bounds> byInterval(JoinKeys keys) {
        List<Expr.Compare> comparisons = new ArrayList<>();
        keys.keys()
                .forEach(key ->
                        comparisons.add(
                                new Expr.Compare(Comparison.EQUAL, key.left(), key.right())));
        for (Expr term : Exprs.conjuncts(keys.residual())) {
            // The original of an early copy stands above the join, and drops the same pairs.
            if ((term instanceof Expr.Tentative(Expr early) ? early : term)
                    instanceof Expr.Compare compare) {
                comparisons.addAll(List.of(compare, compare.mirrored()));
            }
        }
        for (Column first : left.columns()) {
            for (Column second : right.columns()) {
                Optional<Time> clock =
                        left.facts()
                                .clockOf(first.ref())
                                .filter(own ->
                                        right.facts()
                                                .clockOf(second.ref())
                                                .equals(Optional.of(own)));
                Optional<JoinPlanner.Bounds> found =
                        clock.flatMap(own -> between(first, second, own, comparisons));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    /// Looks for the least and the most by which the right time can be after the left one.
    private static Optional<JoinPlanner.Bounds> between(
            Column first, Column second, Time clock, List<Expr.Compare> comparisons) {
        long least = Long.MIN_VALUE;
        long most = Long.MAX_VALUE;
        for (Expr.Compare compare : comparisons) {
            OptionalLong leftOffset = offsetFrom(first, compare.left());
            OptionalLong rightOffset = offsetFrom(second, compare.right());
            if (leftOffset.isPresent() && rightOffset.isPresent()) {
                long difference = leftOffset.getAsLong() - rightOffset.getAsLong();
                Comparison how = compare.comparison();
                if (how == Comparison.EQUAL
                        || how == Comparison.LESS
                        || how == Comparison.LESS_OR_EQUAL) {
                    least = Math.max(least, difference);
                }
                if (how == Comparison.EQUAL
                        || how == Comparison.GREATER
                        || how == Comparison.GREATER_OR_EQUAL) {
                    most = Math.min(most, difference);
                }
            }
        }
        if (least == Long.MIN_VALUE || most == Long.MAX_VALUE) {
            return Optional.empty();
        }
        // A millisecond more, since rows with the watermark's own time are common.
        return Optional.of(
                new JoinPlanner.Bounds(
                        Moments.shifted(
                                first.ref(), most + Moments.MILLISECOND, IntegerType.BIGINT),
                        Moments.shifted(
                                second.ref(), Moments.MILLISECOND - least, IntegerType.BIGINT),
                        clock,
                        false,
                        Math.max(0, Math.max(most, -least)) + Moments.MILLISECOND));
    }

    private static OptionalLong offsetFrom(Column time, Expr value) {
        return Exprs.columns(value).equals(Set.of(time)) && Moments.isShift(value)
                ? Moments.offsetOf(value)
                : OptionalLong.empty();
    }
}
