package dev.tarn.function.nested.tuple;

import static dev.tarn.dialect.Dialect.HIVE;
import static dev.tarn.error.ErrorCode.INVALID_ARGUMENT;

import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Names;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.error.Suggestions;
import dev.tarn.function.CallSite;
import dev.tarn.function.FieldKernel;
import dev.tarn.function.Kernel;
import dev.tarn.function.Scalar;
import dev.tarn.function.ScalarFunction;
import dev.tarn.function.nested.element.Lists;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.ListVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.StructVector;
import dev.tarn.vector.Vector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/// Makes structs and reads their fields.
public final class Structs {
    private Structs() {}

    @Scalar(
            name = {"tuple", "row"},
            usage = "tuple(value, ...)",
            doc = "A struct whose fields are named by their positions.",
            example = "tupleElement(tuple(7, 'x'), 2)",
            result = "x")
    public static Optional<ScalarFunction> tuple(CallSite call) {
        return Optional.of(numbered(call, ""));
    }

    @Scalar(
            name = "struct",
            dialects = HIVE,
            usage = "struct(value, ...)",
            doc = "A struct whose fields are named `col1`, `col2` and so on.",
            example = "struct(1, 'z')",
            result = "{\"col1\":1,\"col2\":\"z\"}")
    public static Optional<ScalarFunction> struct(CallSite call) {
        return Optional.of(numbered(call, "col"));
    }

    @Scalar(
            name = "named_struct",
            dialects = HIVE,
            usage = "named_struct(name, value, ...)",
            doc = "A struct with the given names and values.",
            example = "named_struct('a', 1, 'b', 'x')",
            result = "{\"a\":1,\"b\":\"x\"}")
    public static Optional<ScalarFunction> namedStruct(CallSite call) {
        if (call.count() % 2 != 0
                || !Lists.everyOther(call.types(), 0).stream()
                        .allMatch(TextType.class::isInstance)) {
            return Optional.empty();
        }
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int index = 0; index < call.count(); index += 2) {
            String given = call.requireConstant(index).asString();
            String name = call.dialect() == HIVE ? given.toLowerCase(Locale.ROOT) : given;
            if (!names.add(name)) {
                throw SqlError.of(INVALID_ARGUMENT, "the struct has two fields named \"%s\"", name);
            }
            fields.add(field(name, call.arguments().get(index + 1)));
        }
        return Optional.of(constructor(call, fields, arguments -> Lists.everyOther(arguments, 1)));
    }

    @Scalar(
            name = "tupleElement",
            usage = "tupleElement(struct, field)",
            doc =
                    "A field, by its name or its position from 1, as `struct.field` is. Of an array"
                            + " of structs it gives an array.",
            example = "tupleElement(named_struct('x', 5), 'x')",
            result = "5")
    public static Optional<ScalarFunction> tupleElement(CallSite call) {
        if (call.count() != 2
                || !(call.type(1) instanceof TextType || call.type(1) instanceof IntegerType)) {
            return Optional.empty();
        }
        if (call.type(0) == SimpleType.NULL) {
            return Optional.of(ScalarFunction.constant(call.types(), Value.NULL));
        }
        return reader(call.type(0), call)
                .map(reader ->
                        ScalarFunction.of(
                                        call.types(),
                                        reader.type(),
                                        call.type(0) instanceof StructType struct
                                                ? new FieldKernel(
                                                        indexOfField(
                                                                struct,
                                                                call.requireConstant(1),
                                                                call.dialect()))
                                                : (arguments, _) ->
                                                        reader.read()
                                                                .apply(
                                                                        arguments
                                                                                .getFirst()
                                                                                .flatten()))
                                .with(
                                        reader.nullable()
                                                ? ScalarFunction.NullRule.PROPAGATES_OR_GIVES
                                                : ScalarFunction.NullRule.PROPAGATES));
    }

    @Scalar(
            name = "tupleElement",
            dialects = Dialect.CLICKHOUSE,
            usage = "tupleElement(tuple, field, otherwise)",
            doc = "A field, or `otherwise` if the tuple's type has no such field.",
            example = "tupleElement((7, 8), 3, 'none')",
            result = "none")
    public static Optional<ScalarFunction> fieldOrElse(CallSite call) {
        if (call.count() != 3 || !(call.type(0) instanceof StructType(List<Field> fields))) {
            return Optional.empty();
        }
        Object wanted = call.requireConstant(1).content();
        boolean exists =
                wanted instanceof Long position
                        ? position != 0 && Math.abs(position) <= fields.size()
                        : fields.stream().anyMatch(field -> Bytes.of(field.name()).equals(wanted));
        boolean nullable = call.arguments().getLast().nullable();
        if (!exists) {
            return Optional.of(
                    ScalarFunction.of(
                                    call.types(),
                                    call.type(2),
                                    (arguments, _) -> arguments.getLast())
                            .with(
                                    nullable
                                            ? ScalarFunction.NullRule.MAY_ABSORB
                                            : ScalarFunction.NullRule.NEVER));
        }
        return tupleElement(call.firstArguments(2))
                .map(read ->
                        ScalarFunction.of(call.types(), read.result(), read.kernel())
                                .with(
                                        read.mayBeNull(call.arguments().getFirst().nullable())
                                                ? ScalarFunction.NullRule.UNKNOWN
                                                : ScalarFunction.NullRule.NEVER));
    }

    private record FieldReader(Type type, boolean nullable, UnaryOperator<FlatVector> read) {}

    private static Optional<FieldReader> reader(Type type, CallSite call) {
        if (type instanceof StructType struct) {
            int index = indexOfField(struct, call.requireConstant(1), call.dialect());
            Field field = struct.fields().get(index);
            return Optional.of(
                    new FieldReader(
                            field.type(),
                            field.nullable(),
                            structs -> ((StructVector) structs).field(index)));
        }
        if (type instanceof ArrayType(Type element, boolean nullableElements)) {
            return reader(element, call)
                    .map(inner ->
                            new FieldReader(
                                    new ArrayType(
                                            inner.type(), inner.nullable() || nullableElements),
                                    false,
                                    vector -> {
                                        var lists = (ListVector) vector;
                                        return new ListVector(
                                                inner.read().apply(lists.elements()),
                                                lists.offsets(),
                                                lists.nulls());
                                    }));
        }
        return Optional.empty();
    }

    /// The index of a field, given its name or its position, which is from the end if negative.
    public static int indexOfField(StructType struct, Value wanted, Dialect dialect) {
        List<String> names = struct.fields().stream().map(Field::name).toList();
        if (wanted.type() instanceof IntegerType) {
            long index = wanted.asLong() < 0 ? names.size() + wanted.asLong() : wanted.asLong() - 1;
            if (index < 0 || index >= names.size()) {
                throw SqlError.of(
                        ErrorCode.UNKNOWN_COLUMN, "no field %d in %s", wanted.asLong(), struct);
            }
            return (int) index;
        }
        String name = wanted.asString();
        // Flink's names for fields that have only a position count from 0.
        Optional<Integer> unnamed =
                IntStream.range(0, names.size())
                        .filter(index ->
                                dialect == Dialect.FLINK
                                        && name.equals("EXPR$" + index)
                                        && names.get(index).equals(String.valueOf(index + 1)))
                        .boxed()
                        .findFirst();
        return Names.find(name, names, Function.identity(), dialect)
                .map(names::indexOf)
                .or(() -> unnamed)
                .orElseThrow(() ->
                        SqlError.of(ErrorCode.UNKNOWN_COLUMN, "no field \"%s\" in %s", name, struct)
                                .withHint(Suggestions.didYouMean(name, names)));
    }

    private static ScalarFunction numbered(CallSite call, String prefix) {
        List<Field> fields =
                IntStream.range(0, call.count())
                        .mapToObj(index -> field(prefix + (index + 1), call.arguments().get(index)))
                        .toList();
        return constructor(call, fields, UnaryOperator.identity());
    }

    private static Field field(String name, CallSite.Argument value) {
        return new Field(name, value.type(), value.nullable());
    }

    private static ScalarFunction constructor(
            CallSite call, List<Field> fields, UnaryOperator<List<Vector>> valuesAmong) {
        Kernel kernel =
                (arguments, rowCount) ->
                        new StructVector(
                                valuesAmong.apply(arguments).stream().map(Vector::flatten).toList(),
                                rowCount,
                                Nulls.NONE);
        return ScalarFunction.of(call.types(), new StructType(fields), kernel)
                .with(ScalarFunction.NullRule.NEVER);
    }
}
