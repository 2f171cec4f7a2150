package dev.tarn.vector;

import dev.tarn.type.StructType;
import java.util.List;

/// Builds a [StructVector]: append one value to each [#field], then end the struct.
public final class StructVectorBuilder extends VectorBuilder {
    private final List<VectorBuilder> fields;

    public StructVectorBuilder(StructType type, int expectedRows) {
        fields =
                type.fields().stream()
                        .map(field -> VectorBuilder.of(field.type(), expectedRows))
                        .toList();
    }

    public VectorBuilder field(int index) {
        return fields.get(index);
    }

    public void endStruct() {
        size++;
    }

    @Override
    public void truncate(int rowCount) {
        super.truncate(rowCount);
        fields.forEach(field -> field.truncate(rowCount));
    }

    @Override
    public StructVector build() {
        return new StructVector(fields.stream().map(VectorBuilder::build).toList(), size, nulls());
    }

    @Override
    void appendPlaceholder() {
        fields.forEach(VectorBuilder::appendNull);
        endStruct();
    }

    @Override
    void appendPresent(Object value) {
        List<?> values = (List<?>) value;
        for (int index = 0; index < fields.size(); index++) {
            fields.get(index).appendBoxed(values.get(index));
        }
        endStruct();
    }

    @Override
    void copy(FlatVector vector, int from, int to) {
        for (int index = 0; index < fields.size(); index++) {
            fields.get(index).appendRange(((StructVector) vector).fields().get(index), from, to);
        }
    }
}
