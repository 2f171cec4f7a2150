package dev.tarn.function;

import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import java.util.List;

/// Reads one field of a struct. An evaluator that meets it can leave the other fields unread.
public record FieldKernel(int index) implements Kernel {
    @Override
    public Vector apply(List<Vector> arguments, int rowCount) {
        return ((StructVector) arguments.getFirst().flatten()).field(index);
    }
}
