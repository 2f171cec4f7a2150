package dev.tarn.connector;

import dev.tarn.type.Value;
import dev.tarn.vector.key.Ordering;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// What a scan needs.
///
/// @param columns positions among the source's fields, in the order wanted; perhaps none
/// @param ranges conditions that the engine will apply anyway, by which a source may skip rows.
///   They may narrow while the scan runs.
/// @param batchRows the most rows in one batch
/// @param rejects takes the lines of text that cannot be read, in their order and on any thread
public record ScanRequest(
        List<Integer> columns,
        Supplier<List<ColumnRange>> ranges,
        int batchRows,
        Cancellation cancellation,
        Optional<Consumer<ReadRequest.Reject>> rejects) {
    public ScanRequest(
            List<Integer> columns,
            Supplier<List<ColumnRange>> ranges,
            int batchRows,
            Cancellation cancellation) {
        this(columns, ranges, batchRows, cancellation, Optional.empty());
    }

    public ScanRequest(
            List<Integer> columns,
            List<ColumnRange> ranges,
            int batchRows,
            Cancellation cancellation) {
        this(columns, () -> ranges, batchRows, cancellation);
    }

    public ScanRequest rejectingTo(Consumer<ReadRequest.Reject> taker) {
        return new ScanRequest(columns, ranges, batchRows, cancellation, Optional.of(taker));
    }

    /// Says that a row is of no use unless the field at `column` lies within the bounds, which are
    /// included. NULL never does. Values compare as `Ordering` has it.
    ///
    /// @param members unless there are none, the field must also be one of these
    /// @param isHint whether it comes from another step at run time, and may well drop nothing
    public record ColumnRange(
            int column,
            Optional<Value> low,
            Optional<Value> high,
            List<Value> members,
            boolean isHint) {
        public ColumnRange(
                int column, Optional<Value> low, Optional<Value> high, List<Value> members) {
            this(column, low, high, members, /* isHint= */ false);
        }

        public ColumnRange(int column, Optional<Value> low, Optional<Value> high) {
            this(column, low, high, List.of());
        }

        /// False if `value` is sure to lie outside the range.
        public boolean mayHold(Value value) {
            Predicate<Value> comparable =
                    other -> other.type().equals(value.type()) && !other.isNull();
            return !value.isNull()
                    && low.filter(comparable)
                            .map(bound -> Ordering.compare(value, bound) >= 0)
                            .orElse(true)
                    && high.filter(comparable)
                            .map(bound -> Ordering.compare(value, bound) <= 0)
                            .orElse(true)
                    && (members.isEmpty()
                            || members.stream()
                                    .anyMatch(member ->
                                            !comparable.test(member)
                                                    || Ordering.compare(value, member) == 0));
        }
    }
}
