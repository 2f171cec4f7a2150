package dev.tarn.stream.compile;

import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.StreamCall;
import dev.tarn.stream.flow.Time;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Value;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// What is known of the columns of a stream.
///
/// @param keys sets of columns in which no two rows are alike, at any point of the stream
/// @param seen a column that the plan does not have: the watermark that each row met
record Facts(Map<Column, Timing> timings, List<Set<Column>> keys, Optional<Column> seen) {
    static final Facts NONE = new Facts(Map.of(), List.of(), Optional.empty());

    static Facts keyedBy(Collection<Column> key) {
        return new Facts(Map.of(), List.of(Set.copyOf(key)), Optional.empty());
    }

    Optional<Timing> timingOf(Expr value) {
        return switch (Exprs.withoutRelabelling(value)) {
            case Expr.Ref(Column column) -> Optional.ofNullable(timings.get(column));
            case Expr.Call call when StreamCall.EVENT_TIME.is(call) ->
                    Optional.of(new Timing.Moment(Time.EVENT));
            case Expr.Call call when call.name().equals(StreamCall.PROCESSING_TIME) ->
                    Optional.of(new Timing.Moment(Time.PROCESSING));
            case Expr.Call call
                    when !call.arguments().isEmpty()
                            && timingOf(call.arguments().getFirst()).orElse(null)
                                    instanceof Timing.OfWindow of ->
                    partOf(of, call);
            default -> Optional.empty();
        };
    }

    /// Present for a time attribute.
    Optional<Time> clockOf(Expr value) {
        return timingOf(value)
                .flatMap(timing -> timing.clockAs(value.type()))
                .filter(_ -> value.type() instanceof TimestampType);
    }

    boolean isUnique(Collection<Column> columns) {
        return keys.stream().anyMatch(columns::containsAll);
    }

    Facts after(List<Assignment> assignments) {
        Map<Column, Timing> kept = new HashMap<>();
        Map<Column, Column> renamed = new HashMap<>();
        for (Assignment each : assignments) {
            timingOf(each.value()).ifPresent(timing -> kept.put(each.column(), timing));
            sourceOf(each.value()).ifPresent(source -> renamed.putIfAbsent(source, each.column()));
        }
        return new Facts(
                kept,
                keys.stream()
                        .filter(renamed.keySet()::containsAll)
                        .map(key -> key.stream().map(renamed::get).collect(Collectors.toSet()))
                        .toList(),
                seen);
    }

    Facts with(Column column, Timing timing) {
        Map<Column, Timing> more = new HashMap<>(timings);
        more.put(column, timing);
        return new Facts(more, keys, seen);
    }

    Facts withKeys(List<Set<Column>> other) {
        return new Facts(timings, other, seen);
    }

    Facts withSeen(Optional<Column> other) {
        return new Facts(timings, keys, other);
    }

    /// Once rows have waited for their window to close, only its columns still follow time.
    Facts ofWindowsOnly() {
        Map<Column, Timing> kept = new HashMap<>(timings);
        kept.values().removeIf(Timing.Moment.class::isInstance);
        return new Facts(kept, keys, Optional.empty());
    }

    Facts ofMomentsOnly() {
        Map<Column, Timing> kept = new HashMap<>(timings);
        kept.values().removeIf(Timing.OfWindow.class::isInstance);
        return new Facts(kept, keys, Optional.empty());
    }

    private static Optional<Timing> partOf(Timing.OfWindow of, Expr.Call call) {
        if (of.part() == Timing.Part.WHOLE
                && call.name().equalsIgnoreCase("tupleElement")
                && call.arguments().getLast() instanceof Expr.Literal(Value position)) {
            return Optional.of(
                    new Timing.OfWindow(
                            of.windows(), Timing.Part.values()[(int) position.asLong()]));
        }
        return Optional.<Timing>of(of)
                .filter(_ ->
                        of.part() == Timing.Part.LAST_MOMENT
                                && call.name().equals(Expr.Call.CAST)
                                && call.type() instanceof TimestampType);
    }

    /// The column whose values it has, if it only relabels or checks them.
    private static Optional<Column> sourceOf(Expr value) {
        return switch (Exprs.withoutRelabelling(value)) {
            case Expr.Ref(Column column) -> Optional.of(column);
            case Expr.Call call when call.name().equals(Expr.Call.NOT_NULL) ->
                    sourceOf(call.arguments().getFirst());
            default -> Optional.empty();
        };
    }
}
