package dev.tarn.stream.result;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.catalog.TableName;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.Frame;
import dev.tarn.plan.JoinKind;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plans;
import dev.tarn.plan.QueryPlan;
import dev.tarn.plan.SortKey;
import dev.tarn.plan.WindowFunction;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;

/// A hash of what a plan computes, from which stored columns. A view whose plan gives another than
/// it was filled under has to be filled again.
public final class PlanDigest {
    private final Map<Column, Integer> numbers = new HashMap<>();
    private final Map<TableName, StoredSql> functions;
    private final StringJoiner text = new StringJoiner("\n");

    private PlanDigest(Map<TableName, StoredSql> functions) {
        this.functions = functions;
    }

    public static String of(QueryPlan query, Catalog catalog) {
        var digest = new PlanDigest(catalog.functions());
        digest.add(query.plan());
        digest.add(query.outputs());
        return UUID.nameUUIDFromBytes(digest.text.toString().getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private void add(Plan plan) {
        Plans.inputs(plan).forEach(this::add);
        text.add(plan.getClass().getSimpleName() + " " + detailsOf(plan));
        Plans.expressions(plan).forEach(this::add);
        add(plan.columns());
        if (plan instanceof Plan.Union union) {
            union.branches().forEach(branch -> add(branch.columns()));
        }
    }

    private void add(List<Column> columns) {
        columns.forEach(column -> text.add(numberOf(column) + " " + column.type()));
    }

    private void add(Expr expr) {
        Object details =
                switch (expr) {
                    case Expr.Ref ref -> numberOf(ref.column());
                    case Expr.Literal literal -> literal.value();
                    case Expr.Call call ->
                            List.of(
                                    call.name(),
                                    call.variant() instanceof TimeWindows windows ? windows : "",
                                    Optional.ofNullable(
                                                    functions.get(
                                                            new TableName(
                                                                    Catalog.DEFAULT_DATABASE,
                                                                    call.name())))
                                            .map(StoredSql::text));
                    case Expr.Compare compare -> compare.comparison();
                    case Expr.InSet in -> in.members();
                    default -> "";
                };
        text.add(
                expr.getClass().getSimpleName()
                        + " "
                        + details
                        + " "
                        + expr.type()
                        + " "
                        + Exprs.children(expr).size());
        Exprs.children(expr).forEach(this::add);
    }

    private static Object detailsOf(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan
                    when scan.source() instanceof DeclaredSource declared
                            && declared.table() instanceof Relation.StoredTable table ->
                    List.of(
                            table.id(),
                            scan.fields().stream()
                                    .map(field -> table.layout().columns().get(field).id())
                                    .toList());
            case Plan.Scan scan ->
                    List.of(scan.source().name(), scan.source().statistics().rowCount());
            case Plan.Join join -> join.kind() instanceof JoinKind.Plain kind ? kind : "MARK";
            case Plan.Limit limit -> List.of(limit.offset(), limit.count());
            case Plan.Sort sort -> directionsOf(sort.keys());
            case Plan.Aggregate aggregate ->
                    aggregate.measures().stream().map(measure -> nameOf(measure.call())).toList();
            case Plan.Window window ->
                    List.of(
                            window.partitionBy().size(),
                            directionsOf(window.orderBy()),
                            window.calls().stream().map(call -> nameOf(call.function())).toList());
            default -> "";
        };
    }

    private static Object nameOf(WindowFunction function) {
        return switch (function) {
            case WindowFunction.Ranking ranking -> ranking;
            case WindowFunction.Ntile _ -> "ntile";
            case WindowFunction.Shift shift ->
                    List.of(shift.forward(), shift.ignoreNulls(), nameOf(shift.frame()));
            case WindowFunction.Nth nth ->
                    List.of("nth", nth.fromEnd(), nth.ignoreNulls(), nameOf(nth.frame()));
            case WindowFunction.Framed framed ->
                    List.of(nameOf(framed.aggregate()), nameOf(framed.frame()));
        };
    }

    private static Object nameOf(AggregateCall call) {
        return List.of(call.name(), call.distinct(), call.function().state(), call.parameters());
    }

    private static Object nameOf(Frame frame) {
        return Stream.of(frame.start(), frame.end())
                .map(bound -> bound instanceof Frame.ValueLimit ? "value" : bound)
                .toList();
    }

    private static List<String> directionsOf(List<SortKey> keys) {
        return keys.stream().map(key -> key.descending() + " " + key.nullsFirst()).toList();
    }

    private int numberOf(Column column) {
        return numbers.computeIfAbsent(column, _ -> numbers.size());
    }
}
