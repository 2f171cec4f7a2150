package dev.tarn.bench.worker;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.WriteRequest;
import dev.tarn.type.DecimalType;
import dev.tarn.type.Field;
import dev.tarn.type.Int128;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Takes a job's changes to a [ChangeLog].
record LoggedTarget(List<Field> fields, Path folder) implements ChangeTarget {
    @Override
    public ChangeMode mode() {
        return ChangeMode.RETRACT;
    }

    @Override
    public ChangeWriter open(WriteRequest request) {
        var log = new ChangeLog(folder);
        return new ChangeWriter() {
            @Override
            public void write(Batch changes) {
                for (int row = 0; row < changes.rowCount(); row++) {
                    Optional<LongVector> weights = changes.weights();
                    log.write(
                            weights.isPresent() ? weights.get().values()[row] : 1,
                            cellsOf(changes, row));
                }
            }

            @Override
            public void prepare() {}

            @Override
            public void publish() {}

            @Override
            public void close() {
                log.close();
            }
        };
    }

    private List<@Nullable Object> cellsOf(Batch changes, int row) {
        List<@Nullable Object> cells = new ArrayList<>();
        for (int column = 0; column < fields.size(); column++) {
            Object content = changes.column(column).get(row);
            cells.add(content == null ? null : cellOf(fields.get(column).type(), content));
        }
        return cells;
    }

    private static Object cellOf(Type type, Object content) {
        return switch (type) {
            case DecimalType decimal ->
                    new BigDecimal(Int128.unbox(content).toBigInteger(), decimal.scale());
            case TimestampType _ -> Instant.EPOCH.plus((Long) content, ChronoUnit.MICROS);
            default -> content;
        };
    }
}
