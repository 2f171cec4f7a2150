package dev.tarn.function.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.function.Accumulator;
import dev.tarn.function.AggregateFunction;
import dev.tarn.function.CallSite;
import dev.tarn.function.library.Definition;
import dev.tarn.function.library.FunctionLibrary;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Bytes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.FloatType;
import dev.tarn.type.Int128;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.vector.Vector;
import dev.tarn.vector.Vectors;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The memory limit trusts what accumulators say that they hold, so this weighs them.
class RetainedBytesTest {
    private static final List<Type> TYPES =
            List.of(
                    IntegerType.BIGINT,
                    new DecimalType(30, 4),
                    TextType.VARCHAR,
                    ArrayType.of(TextType.VARCHAR),
                    StructType.tupleOf(Collections.nCopies(4, IntegerType.INT)));

    /// What an accumulator may hold whatever its input.
    private static final int FIXED_BYTES = 8192;

    private static final int HEADER_BYTES = 16;
    private static final int REFERENCE_BYTES = 4;

    private final Random random = new Random(4);

    @ParameterizedTest
    @CsvSource({"1, 5000, 1", "2000, 1000, 2", "3, 1, 500"})
    void isWithinAFactorOfTwo(int groupCount, int batchRows, int batchCount) throws Exception {
        Map<String, AggregateFunction> functions = functions();
        assertThat(functions).hasSizeGreaterThan(100);
        List<String> wrong = new ArrayList<>();
        for (Map.Entry<String, AggregateFunction> entry : functions.entrySet()) {
            Accumulator accumulator = entry.getValue().newAccumulator();
            accumulator.reserve(groupCount);
            for (int batch = 0; batch < batchCount; batch++) {
                accumulator.add(
                        random.ints(batchRows, 0, groupCount).toArray(),
                        entry.getValue().parameters().stream()
                                .map(type -> column(type, batchRows))
                                .toList());
            }
            long said = accumulator.retainedBytes();
            long real = weigh(accumulator, Collections.newSetFromMap(new IdentityHashMap<>()));
            if (real > 2 * said + FIXED_BYTES || said > 2 * real + FIXED_BYTES) {
                wrong.add("%s says %d and holds %d".formatted(entry.getKey(), said, real));
            }
        }
        assertThat(wrong).isEmpty();
    }

    private static Map<String, AggregateFunction> functions() {
        Map<String, AggregateFunction> functions = new LinkedHashMap<>();
        for (Definition definition : FunctionLibrary.BUILT_IN.definitions()) {
            for (Type type : definition.aggregate() ? TYPES : List.<Type>of()) {
                for (int count = 1; count <= 2; count++) {
                    var site =
                            new CallSite(
                                    definition.names().getFirst().toLowerCase(Locale.ROOT),
                                    Collections.nCopies(count, CallSite.Argument.of(type)),
                                    Semantics.of(Dialect.TARN),
                                    Instant.EPOCH);
                    try {
                        functions.put(
                                site.name() + site.types(),
                                FunctionLibrary.BUILT_IN.aggregate(site));
                    } catch (SqlError _) {
                        // The aggregate does not take such arguments.
                    }
                }
            }
        }
        var key = new Ordered.Key(TextType.VARCHAR, false, false);
        AggregateFunction list = functions.get("array_agg" + List.of(IntegerType.BIGINT));
        functions.put("ordered", Ordered.by(List.of(key), list));
        return functions;
    }

    private Vector column(Type type, int rowCount) {
        return Vectors.of(type, Stream.generate(() -> content(type)).limit(rowCount).toList());
    }

    private Object content(Type type) {
        return switch (type) {
            case SimpleType _ -> 1L;
            case FloatType _ -> random.nextDouble();
            case TextType _ -> Bytes.of("value number " + random.nextInt());
            case DecimalType _ -> Int128.of(random.nextInt());
            case ArrayType array -> List.of(content(array.element()));
            case StructType struct ->
                    struct.fields().stream().map(field -> content(field.type())).toList();
            default -> (long) random.nextInt();
        };
    }

    /// The size of all that `object` reaches, as a JVM with compressed references lays it out.
    private static long weigh(Object object, Set<Object> seen) throws IllegalAccessException {
        if (object == null || !seen.add(object)) {
            return 0;
        }
        Class<?> type = object.getClass();
        long bytes = HEADER_BYTES;
        if (object instanceof Object[] || object instanceof Collection<?>) {
            Object[] elements =
                    object instanceof Collection<?> items ? items.toArray() : (Object[]) object;
            for (Object element : elements) {
                bytes += REFERENCE_BYTES + weigh(element, seen);
            }
        } else if (object instanceof Map<?, ?> map) {
            bytes += weigh(map.values(), seen);
        } else if (type.isArray()) {
            bytes += (long) Array.getLength(object) * widthOf(type.getComponentType());
        }
        for (; !type.getModule().isNamed() && !type.isArray(); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    bytes += widthOf(field.getType());
                    bytes += field.getType().isPrimitive() ? 0 : weigh(field.get(object), seen);
                }
            }
        }
        return bytes;
    }

    private static int widthOf(Class<?> type) {
        if (type == long.class || type == double.class) {
            return Long.BYTES;
        }
        return type == byte.class || type == boolean.class ? 1 : Integer.BYTES;
    }
}
