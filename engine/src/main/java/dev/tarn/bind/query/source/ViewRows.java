package dev.tarn.bind.query.source;

import dev.tarn.bind.scope.Context;
import dev.tarn.bind.value.Typing;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.ForwardingSource;
import dev.tarn.connector.TableSource;
import dev.tarn.error.Span;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.function.Kernel;
import dev.tarn.function.ScalarFunction;
import dev.tarn.plan.Assignment;
import dev.tarn.plan.DeclaredSource;
import dev.tarn.plan.Plan;
import dev.tarn.plan.QueryPlan;
import dev.tarn.storage.scan.Reading;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Field;
import dev.tarn.type.SimpleType;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.ListVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/// Binds the stored rows of a materialized view. Each lies there once, with how often the view has
/// it.
public record ViewRows(Context context, Relation.View view, boolean asksToFollow, Span span) {
    public QueryPlan bind() {
        TableName name = Relation.Maintained.rowsOf(view.maintained().orElseThrow().id());
        var table =
                (Relation.StoredTable)
                        context.tables().snapshot().catalog().get(name).orElseThrow();
        int width = view.columns().size();
        Optional<TableSource> followed =
                context.tables()
                        .following()
                        .flatMap(
                                stream -> stream.follow(table, view.name(), OptionalInt.of(width)));
        TableSource stored =
                new Named(
                        context.tables().snapshot().read(table, Reading.Plain.CURRENT),
                        view.name().toString());
        TableSource source =
                followed.<TableSource>map(rows ->
                                new DeclaredSource(rows, table, List.of(), Optional.empty()))
                        .orElse(asksToFollow ? new Endless(stored) : stored);
        Plan.Scan scan = Plan.Scan.of(source, context.ids());
        Column count = scan.outputs().get(width);
        boolean repeats =
                followed.isEmpty()
                        && context.tables()
                                        .snapshot()
                                        .data(table)
                                        .greatest(table.layout().columns().get(width))
                                        .orElse(1)
                                > 1;
        Plan rows =
                repeats
                        ? new Plan.Unnest(
                                scan,
                                copies(count),
                                context.ids().create("copy", SimpleType.NULL, true))
                        : scan;
        List<Assignment> columns = new ArrayList<>();
        for (Field field : view.fields()) {
            columns.add(
                    new Assignment(
                            context.ids().create(field.name(), field.type(), field.nullable()),
                            new Typing(context)
                                    .cast(
                                            scan.outputs().get(columns.size()).ref(),
                                            field.type(),
                                            span)));
        }
        return new QueryPlan(
                new Plan.Project(rows, columns), Assignment.columnsOf(columns), view.fields());
    }

    private record Named(TableSource rows, String name) implements ForwardingSource {}

    private Expr copies(Column count) {
        Kernel kernel =
                (arguments, rowCount) -> {
                    long[] counts = ((LongVector) arguments.getFirst().flatten()).values();
                    int[] offsets = new int[rowCount + 1];
                    for (int row = 0; row < rowCount; row++) {
                        offsets[row + 1] = Capacity.checked(offsets[row] + counts[row]);
                    }
                    return new ListVector(
                            ConstantVector.ofNulls(SimpleType.NULL, offsets[rowCount]).flatten(),
                            offsets,
                            Nulls.NONE);
                };
        return new Expr.Call(
                "copies",
                "",
                ScalarFunction.of(List.of(count.type()), ArrayType.of(SimpleType.NULL), kernel)
                        .infallible(),
                List.of(count.ref()),
                span);
    }
}
