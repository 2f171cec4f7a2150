package dev.tarn.expression.evaluate;

import dev.tarn.function.Kernel;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import dev.tarn.vector.Vectors;
import dev.tarn.vector.key.KeyIndex;
import java.util.List;

/// `value IN (constants)`.
final class MembershipKernel implements Kernel {
    private final KeyIndex members;

    MembershipKernel(Type type, List<Value> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        values.forEach(value -> builder.appendBoxed(value.content()));
        members = KeyIndex.of(List.of(type));
        members.add(List.of(builder.build()));
    }

    @Override
    public Vector apply(List<Vector> arguments, int rowCount) {
        int[] ids = members.find(arguments);
        long[] found = new long[rowCount];
        for (int row = 0; row < rowCount; row++) {
            found[row] = ids[row] == KeyIndex.MISSING ? 0 : 1;
        }
        return new LongVector(found, Vectors.nullsOf(arguments.getFirst()));
    }

    @Override
    public int[] select(List<Vector> arguments, int rowCount) {
        // No member is NULL, so a NULL finds none.
        return KeyIndex.rowsFound(members.find(arguments));
    }
}
