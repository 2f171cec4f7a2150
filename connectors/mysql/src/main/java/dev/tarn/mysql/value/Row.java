package dev.tarn.mysql.value;

import dev.tarn.connector.mirror.TableShape;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A row that is added, with a weight of 1, or taken back, with -1.
public record Row(List<@Nullable Object> values, int weight) {
    public List<@Nullable Object> at(List<Integer> positions) {
        List<@Nullable Object> chosen = new ArrayList<>(positions.size());
        positions.forEach(position -> chosen.add(values.get(position)));
        return chosen;
    }

    public static Batch toBatch(List<Row> rows, TableShape shape) {
        List<Vector> columns = new ArrayList<>();
        for (Field field : shape.fields()) {
            VectorBuilder column = VectorBuilder.of(field.type(), rows.size());
            for (Row row : rows) {
                Object value = row.values.get(columns.size());
                if (value == null && !field.nullable()) {
                    throw new BadRows("its key " + field.name() + " has a zero date");
                }
                column.appendBoxed(value);
            }
            columns.add(column.build());
        }
        return Batch.of(rows.size(), columns)
                .withWeights(LongVector.of(rows.stream().mapToLong(Row::weight).toArray()));
    }
}
