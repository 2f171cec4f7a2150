package dev.tarn.stream.state;

import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import dev.tarn.vector.Capacity;
import dev.tarn.vector.DoubleVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Rows;
import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import dev.tarn.vector.WideVector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One column of a [SlotTable]: a place for each slot, which can be overwritten.
abstract sealed class SlotColumn
        permits SlotColumn.Longs,
                SlotColumn.Doubles,
                SlotColumn.Wides,
                SlotColumn.Structs,
                SlotColumn.Lists,
                TextSlots {
    private long[] nullBits = new long[0];

    static SlotColumn of(Type type) {
        return switch (type.layout()) {
            case LONG -> new Longs();
            case DOUBLE -> new Doubles();
            case WIDE -> new Wides();
            case BYTES -> new TextSlots();
            case LIST -> new Lists(type);
            case STRUCT -> new Structs((StructType) type);
        };
    }

    final void set(int[] slots, Vector vector) {
        FlatVector values = vector.flatten();
        Nulls nulls = values.nulls();
        for (int row = 0; row < slots.length && (nullBits.length > 0 || nulls.any()); row++) {
            int word = slots[row] >>> 6;
            if (nulls.isNull(row)) {
                if (word >= nullBits.length) {
                    nullBits = Arrays.copyOf(nullBits, Capacity.grow(nullBits.length, word + 1L));
                }
                nullBits[word] |= 1L << slots[row];
            } else if (word < nullBits.length) {
                nullBits[word] &= ~(1L << slots[row]);
            }
        }
        setValues(slots, values);
    }

    final FlatVector read(int[] slots) {
        var nulls = new BitSet(0);
        for (int row = 0; row < slots.length && nullBits.length > 0; row++) {
            int word = slots[row] >>> 6;
            if (word < nullBits.length && (nullBits[word] & (1L << slots[row])) != 0) {
                nulls.set(row);
            }
        }
        return readValues(slots, Nulls.of(nulls));
    }

    abstract void grow(int capacity);

    /// Lets go of what the slots hold beyond their places.
    void clear(int[] slots) {}

    abstract long retainedBytes();

    abstract void setValues(int[] slots, FlatVector values);

    abstract FlatVector readValues(int[] slots, Nulls nulls);

    static final class Longs extends SlotColumn {
        long[] values = new long[0];

        @Override
        void grow(int capacity) {
            values = Arrays.copyOf(values, capacity);
        }

        @Override
        long retainedBytes() {
            return (long) Long.BYTES * values.length;
        }

        @Override
        void setValues(int[] slots, FlatVector vector) {
            scatter(((LongVector) vector).values(), slots, values);
        }

        @Override
        FlatVector readValues(int[] slots, Nulls nulls) {
            return new LongVector(Rows.take(values, slots), nulls);
        }
    }

    static final class Doubles extends SlotColumn {
        private double[] values = new double[0];

        @Override
        void grow(int capacity) {
            values = Arrays.copyOf(values, capacity);
        }

        @Override
        long retainedBytes() {
            return (long) Double.BYTES * values.length;
        }

        @Override
        void setValues(int[] slots, FlatVector vector) {
            double[] given = ((DoubleVector) vector).values();
            for (int row = 0; row < slots.length; row++) {
                values[slots[row]] = given[row];
            }
        }

        @Override
        FlatVector readValues(int[] slots, Nulls nulls) {
            return new DoubleVector(values, Nulls.NONE).take(slots).withNulls(nulls);
        }
    }

    static final class Wides extends SlotColumn {
        private long[] highs = new long[0];
        private long[] lows = new long[0];

        @Override
        void grow(int capacity) {
            highs = Arrays.copyOf(highs, capacity);
            lows = Arrays.copyOf(lows, capacity);
        }

        @Override
        long retainedBytes() {
            return 2L * Long.BYTES * lows.length;
        }

        @Override
        void setValues(int[] slots, FlatVector vector) {
            WideVector wide = WideVector.from(vector);
            scatter(wide.highs(), slots, highs);
            scatter(wide.lows(), slots, lows);
        }

        @Override
        FlatVector readValues(int[] slots, Nulls nulls) {
            return new WideVector(Rows.take(highs, slots), Rows.take(lows, slots), nulls)
                    .narrowed();
        }
    }

    static final class Structs extends SlotColumn {
        private final List<SlotColumn> fields;

        Structs(StructType type) {
            fields = type.fields().stream().map(field -> of(field.type())).toList();
        }

        @Override
        void grow(int capacity) {
            fields.forEach(field -> field.grow(capacity));
        }

        @Override
        void clear(int[] slots) {
            fields.forEach(field -> field.clear(slots));
        }

        @Override
        long retainedBytes() {
            return fields.stream().mapToLong(SlotColumn::retainedBytes).sum();
        }

        @Override
        void setValues(int[] slots, FlatVector vector) {
            for (int index = 0; index < fields.size(); index++) {
                fields.get(index).set(slots, ((StructVector) vector).fields().get(index));
            }
        }

        @Override
        FlatVector readValues(int[] slots, Nulls nulls) {
            return new StructVector(
                    fields.stream().map(field -> field.read(slots)).toList(), slots.length, nulls);
        }
    }

    /// Each slot has a vector of one row.
    static final class Lists extends SlotColumn {
        private static final int BYTES_PER_VECTOR = 128;

        private final Type type;
        private @Nullable FlatVector[] values = new FlatVector[0];
        private long heldBytes;

        Lists(Type type) {
            this.type = type;
        }

        @Override
        void grow(int capacity) {
            values = Arrays.copyOf(values, capacity);
        }

        @Override
        void clear(int[] slots) {
            for (int slot : slots) {
                FlatVector old = values[slot];
                heldBytes -= old == null ? 0 : BYTES_PER_VECTOR + old.retainedBytes();
                values[slot] = null;
            }
        }

        @Override
        long retainedBytes() {
            return heldBytes + (long) Long.BYTES * values.length;
        }

        @Override
        void setValues(int[] slots, FlatVector vector) {
            clear(slots);
            for (int row = 0; row < slots.length; row++) {
                if (!vector.isNull(row)) {
                    FlatVector own = vector.take(new int[] {row});
                    values[slots[row]] = own;
                    heldBytes += BYTES_PER_VECTOR + own.retainedBytes();
                }
            }
        }

        @Override
        FlatVector readValues(int[] slots, Nulls nulls) {
            VectorBuilder lists = VectorBuilder.of(type, slots.length);
            for (int slot : slots) {
                FlatVector list = values[slot];
                if (list == null) {
                    lists.appendNull();
                } else {
                    lists.appendAll(list);
                }
            }
            return lists.build();
        }
    }

    static void scatter(long[] values, int[] slots, long[] target) {
        for (int row = 0; row < slots.length; row++) {
            target[slots[row]] = values[row];
        }
    }
}
