package dev.tarn.vector.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.type.Bytes;
import dev.tarn.type.FloatType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.vector.DictionaryVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistinctKeysTest {
    private static final List<Type> TYPES =
            List.of(IntegerType.BIGINT, TextType.VARCHAR, FloatType.DOUBLE);

    @Test
    void keysAreNumberedInTheOrderOfTheirFirstRows() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            List<Type> types =
                    random.ints(1 + random.nextInt(3), 0, TYPES.size())
                            .mapToObj(TYPES::get)
                            .toList();
            var keys = new DistinctKeys(types);
            Map<List<Object>, Integer> expected = new LinkedHashMap<>();
            for (int batch = 0; batch < 6; batch++) {
                int rowCount = random.nextInt(400);
                List<Vector> columns =
                        types.stream().map(type -> column(type, rowCount, random)).toList();
                assertThat(keys.add(columns))
                        .as("seed %d", seed)
                        .isEqualTo(
                                rowsOf(columns)
                                        .mapToInt(row ->
                                                expected.computeIfAbsent(row, _ -> expected.size()))
                                        .toArray());
            }
            assertThat(rowsOf(keys.build()).toList()).isEqualTo(List.copyOf(expected.keySet()));
        }
    }

    private static Stream<List<Object>> rowsOf(List<? extends Vector> columns) {
        return IntStream.range(0, columns.getFirst().size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList());
    }

    /// Close together or far apart, with or without NULLs, flat or in a dictionary with repeats.
    private static Vector column(Type type, int rowCount, Random random) {
        int range = 1 + random.nextInt(random.nextBoolean() ? 4 : 300);
        long step = List.of(1L, 1L, -1000L, Long.MIN_VALUE / 2).get(random.nextInt(4));
        boolean hasNulls = random.nextBoolean();
        boolean isCoded = random.nextBoolean();
        List<Object> values = new ArrayList<>();
        while (values.size() < (isCoded ? range : rowCount)) {
            long number = random.nextInt(range) * step;
            Object value =
                    type == IntegerType.BIGINT
                            ? (Object) number
                            : type == FloatType.DOUBLE
                                    ? (Object) (double) number
                                    : Bytes.of("key " + number);
            values.add(hasNulls && random.nextInt(5) == 0 ? null : value);
        }
        FlatVector flat = Vectors.of(type, values);
        return isCoded
                ? new DictionaryVector(flat, random.ints(rowCount, 0, range).toArray())
                : flat;
    }
}
