package dev.tarn.connector.message;

import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns each row into a message. Threads may share an encoder.
public final class MessageEncoder {
    @FunctionalInterface
    interface MessageWriter {
        /// Appends one value to `out`, for a row whose values are boxed as in [Value].
        void append(@Nullable Object[] row, boolean isRetracted, BytesVectorBuilder out);
    }

    private final MessageWriter writer;

    MessageEncoder(MessageWriter writer) {
        this.writer = writer;
    }

    /// A message for each row, in order. Only the `raw` format gives a NULL one, for a NULL.
    ///
    /// @param changes whose weights, if it has any, are 1 or -1. A format that only appends ignores
    ///   them. The others write an update as a deletion and an insertion, as Flink does.
    public BytesVector encode(Batch changes) {
        List<FlatVector> columns = changes.columns().stream().map(Vector::flatten).toList();
        long[] weights = changes.weights().map(LongVector::values).orElse(null);
        var out = new BytesVectorBuilder(changes.rowCount());
        @Nullable Object[] values = new Object[columns.size()];
        for (int row = 0; row < changes.rowCount(); row++) {
            for (int column = 0; column < values.length; column++) {
                values[column] = columns.get(column).get(row);
            }
            writer.append(values, weights != null && weights[row] < 0, out);
        }
        return out.build();
    }
}
