package dev.tarn.connector.mirror;

import dev.tarn.type.Field;
import java.util.List;

/// The columns of a mirrored table.
///
/// @param key the positions of its key, which are the only columns that take no NULL
public record TableShape(List<Field> fields, List<Integer> key) {
    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }
}
