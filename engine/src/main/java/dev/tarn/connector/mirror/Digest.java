package dev.tarn.connector.mirror;

import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.key.Hashing;
import java.util.List;

/// A fingerprint of a table's rows in any order, which follows changes by adding and subtracting.
public record Digest(List<Field> fields, long rowCount, long hashSum) {
    public static Digest ofEmpty(List<Field> fields) {
        return new Digest(fields, 0, 0);
    }

    /// With more rows, or with changes.
    public Digest plus(Batch rows) {
        long[] hashes =
                Hashing.ofRows(
                        fields.stream().map(Field::type).toList(), rows.columns(), rows.rowCount());
        long[] weights = rows.weights().map(LongVector::values).orElse(null);
        long count = rowCount;
        long sum = hashSum;
        for (int row = 0; row < rows.rowCount(); row++) {
            long weight = weights == null ? 1 : weights[row];
            count += weight;
            sum += weight * Hashing.mix(hashes[row]);
        }
        return new Digest(fields, count, sum);
    }
}
