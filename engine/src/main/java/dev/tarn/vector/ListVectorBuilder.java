package dev.tarn.vector;

import dev.tarn.type.Type;
import java.util.Arrays;
import java.util.List;

/// Builds a [ListVector]: append a list's values to [#elements], then end it.
public final class ListVectorBuilder extends VectorBuilder {
    private final VectorBuilder elements;
    private int[] offsets;

    public ListVectorBuilder(Type elementType, int expectedRows) {
        elements = VectorBuilder.of(elementType, expectedRows);
        offsets = new int[expectedRows + 1];
    }

    public VectorBuilder elements() {
        return elements;
    }

    public void endList() {
        reserve(1);
        offsets[++size] = elements.size();
    }

    @Override
    public void truncate(int rowCount) {
        super.truncate(rowCount);
        elements.truncate(offsets[rowCount]);
    }

    @Override
    public ListVector build() {
        return new ListVector(elements.build(), Rows.first(offsets, size + 1), nulls());
    }

    @Override
    void appendPlaceholder() {
        endList();
    }

    @Override
    void appendPresent(Object value) {
        for (Object element : (List<?>) value) {
            elements.appendBoxed(element);
        }
        endList();
    }

    @Override
    void copy(FlatVector vector, int from, int to) {
        var lists = (ListVector) vector;
        int shift = elements.size() - lists.offsets()[from];
        elements.appendRange(lists.elements(), lists.offsets()[from], lists.offsets()[to]);
        reserve(to - from);
        for (int row = from + 1; row <= to; row++) {
            offsets[size + row - from] = lists.offsets()[row] + shift;
        }
    }

    private void reserve(int listCount) {
        if (listCount >= offsets.length - size) {
            offsets = Arrays.copyOf(offsets, Capacity.grow(offsets.length, 1L + size + listCount));
        }
    }
}
