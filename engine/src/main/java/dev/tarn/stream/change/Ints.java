package dev.tarn.stream.change;

import dev.tarn.vector.Capacity;
import java.util.Arrays;

/// A list of ints that grows.
public final class Ints {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, Capacity.grow(size, size + 1L));
        }
        values[size++] = value;
    }

    public int removeLast() {
        return values[--size];
    }

    public int size() {
        return size;
    }

    /// Gives the values, and is then empty.
    public int[] drain() {
        int[] all = Arrays.copyOf(values, size);
        size = 0;
        return all;
    }
}
