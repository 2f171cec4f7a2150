package dev.tarn.execute;

import dev.tarn.connector.ScanRequest;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.RowFilter;
import dev.tarn.expression.Column;
import dev.tarn.expression.Comparison;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.plan.Plan;
import dev.tarn.type.Bytes;
import dev.tarn.type.Int128;
import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.key.Ordering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Opens a scan, and tells the source which ranges of values the filters straight above it leave,
/// so that it can skip whole blocks.
final class Scanning {
    private Scanning() {}

    static Flow open(Plan.Scan scan, Expr predicate, List<RowFilter> filters, Execution execution) {
        List<ScanRequest.ColumnRange> ranges = new ArrayList<>();
        Exprs.conjuncts(predicate)
                .forEach(conjunct -> rangeOf(conjunct, scan).ifPresent(ranges::add));
        Supplier<List<ScanRequest.ColumnRange>> learnt =
                () -> filters.stream().flatMap(filter -> rangeOf(filter, scan).stream()).toList();
        return Flow.of(
                scan.outputs(),
                () ->
                        scan.source()
                                .open(
                                        new ScanRequest(
                                                scan.fields(),
                                                () ->
                                                        Stream.concat(
                                                                        ranges.stream(),
                                                                        learnt.get().stream())
                                                                .toList(),
                                                execution.batchRows(),
                                                execution.cancellation())));
    }

    private static Optional<ScanRequest.ColumnRange> rangeOf(RowFilter filter, Plan.Scan scan) {
        Type type = filter.column().type();
        return filter.extent()
                .map(extent ->
                        new ScanRequest.ColumnRange(
                                scan.fieldOf(filter.column()),
                                Optional.of(new Value(type, extent.lowest())),
                                Optional.of(new Value(type, extent.highest())),
                                List.of(),
                                /* isHint= */ true));
    }

    private static Optional<ScanRequest.ColumnRange> rangeOf(Expr conjunct, Plan.Scan scan) {
        return switch (conjunct) {
            case Expr.Compare(Comparison comparison, Expr left, Expr.Literal(Value constant))
                    when isOrdered(constant) ->
                    fieldOf(left, scan)
                            .flatMap(field ->
                                    rangeOf(field, comparison, asField(constant, field, scan)));
            case Expr.InSet(Expr value, List<Value> members)
                    when members.stream().allMatch(Scanning::isOrdered) ->
                    fieldOf(value, scan)
                            .map(field ->
                                    new ScanRequest.ColumnRange(
                                            field,
                                            Optional.empty(),
                                            Optional.empty(),
                                            members.stream()
                                                    .map(member -> asField(member, field, scan))
                                                    .toList()));
            case Expr.Or(List<Expr> alternatives) ->
                    anyOf(alternatives.stream().map(each -> rangeOf(each, scan)).toList());
            default -> Optional.empty();
        };
    }

    /// One range for several that each leave single values of the same field.
    private static Optional<ScanRequest.ColumnRange> anyOf(
            List<Optional<ScanRequest.ColumnRange>> ranges) {
        Set<Integer> fields = new HashSet<>();
        List<Value> members = new ArrayList<>();
        for (Optional<ScanRequest.ColumnRange> range : ranges) {
            if (range.filter(known -> known.low().equals(known.high())).isEmpty()) {
                return Optional.empty();
            }
            fields.add(range.get().column());
            range.get().low().ifPresent(members::add);
            members.addAll(range.get().members());
        }
        return fields.size() == 1
                ? Optional.of(
                        new ScanRequest.ColumnRange(
                                fields.iterator().next(),
                                Optional.empty(),
                                Optional.empty(),
                                members))
                : Optional.empty();
    }

    private static Optional<ScanRequest.ColumnRange> rangeOf(
            int field, Comparison comparison, Value constant) {
        Optional<Value> bound = Optional.of(included(comparison, constant));
        return switch (comparison) {
            case EQUAL, NOT_DISTINCT ->
                    Optional.of(new ScanRequest.ColumnRange(field, bound, bound));
            case LESS, LESS_OR_EQUAL ->
                    Optional.of(new ScanRequest.ColumnRange(field, Optional.empty(), bound));
            case GREATER, GREATER_OR_EQUAL ->
                    Optional.of(new ScanRequest.ColumnRange(field, bound, Optional.empty()));
            case NOT_EQUAL -> Optional.empty();
        };
    }

    /// A range includes its ends, so a strict bound moves on by one where values are whole.
    private static Value included(Comparison comparison, Value constant) {
        if (constant.type().layout() != Layout.LONG
                || !Ordering.isNormal(constant.type())
                || Math.abs(constant.asLong() / 2) >= Long.MAX_VALUE / 2) {
            return constant;
        }
        return switch (comparison) {
            case LESS -> new Value(constant.type(), constant.asLong() - 1);
            case GREATER -> new Value(constant.type(), constant.asLong() + 1);
            case EQUAL, NOT_DISTINCT, NOT_EQUAL, LESS_OR_EQUAL, GREATER_OR_EQUAL -> constant;
        };
    }

    /// The field that holds an expression's values: a column's own, or that of a table's key.
    private static Optional<Integer> fieldOf(Expr value, Plan.Scan scan) {
        Expr bare = Exprs.withoutRelabelling(value);
        if (bare instanceof Expr.Ref(Column column)) {
            return Optional.of(scan.fieldOf(column));
        }
        Map<Column, Expr> byPosition = new HashMap<>();
        for (Column column : scan.outputs()) {
            byPosition.put(
                    column,
                    new Column(
                                    scan.fieldOf(column),
                                    column.name(),
                                    column.type(),
                                    column.nullable())
                            .ref());
        }
        return Optional.ofNullable(
                scan.source().formulas().get(Exprs.substitute(bare, byPosition)));
    }

    private static boolean isOrdered(Value constant) {
        return constant.content() instanceof Long
                || constant.content() instanceof Double
                || constant.content() instanceof Bytes
                || constant.content() instanceof Int128;
    }

    private static Value asField(Value constant, int field, Plan.Scan scan) {
        Type type = scan.source().fields().get(field).type();
        // A wide constant beside a narrow field is left as it is, and then prunes nothing.
        return constant.content() instanceof Int128 && type.layout() != Layout.WIDE
                ? constant
                : new Value(type, constant.content());
    }
}
