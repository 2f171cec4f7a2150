package dev.tarn.function;

import dev.tarn.type.Type;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.DoubleVector;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.Nulls;
import dev.tarn.vector.Scratch;
import dev.tarn.vector.Vector;
import dev.tarn.vector.VectorBuilder;
import dev.tarn.vector.Vectors;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The kernel of a row method (see [Scalar]). It skips rows with a NULL argument and leaves the
/// others to a loop that [LoopEmitter] made for this method alone.
///
/// A row method need not be public. Besides the types that [Scalar] lists, it may take and return
/// `Int128`. A parameter is `long` only if its column is sure to be a `LongVector`.
public final class RowKernel implements Kernel {
    private final Method method;
    private final Type result;
    private final Object[] bound;

    private RowKernel(Method method, Type result, Object[] bound) {
        this.method = method;
        this.result = result;
        this.bound = bound;
    }

    /// The kernel of the one static method so named. Its first parameters, of any type, take the
    /// `bound` values: whatever was worked out when the call was resolved.
    public static RowKernel of(Class<?> owner, String methodName, Type result, Object... bound) {
        List<Method> named =
                Stream.of(owner.getDeclaredMethods())
                        .filter(method -> method.getName().equals(methodName))
                        .toList();
        if (named.size() != 1) {
            throw new IllegalArgumentException(
                    owner + " has " + named.size() + " methods named " + methodName);
        }
        return of(named.getFirst(), result, bound);
    }

    public static RowKernel of(Method method, Type result, Object... bound) {
        return new RowKernel(method, result, bound);
    }

    public boolean mayGiveNull() {
        return method.getAnnotatedReturnType().isAnnotationPresent(Nullable.class);
    }

    @Override
    public Vector apply(List<Vector> arguments, int rowCount) {
        Nulls nulls = Vectors.nullInAny(arguments);
        return switch (LoopEmitter.Output.of(method)) {
            case LONGS -> {
                long[] values = new long[rowCount];
                run(LoopEmitter.Output.LONGS, arguments, nulls, values, rowCount);
                yield new LongVector(values, nulls);
            }
            case DOUBLES -> {
                double[] values = new double[rowCount];
                run(LoopEmitter.Output.DOUBLES, arguments, nulls, values, rowCount);
                yield new DoubleVector(values, nulls);
            }
            case BUILDER, SELECTION -> {
                VectorBuilder builder = VectorBuilder.of(result, rowCount);
                run(LoopEmitter.Output.BUILDER, arguments, nulls, builder, rowCount);
                yield builder.build();
            }
        };
    }

    @Override
    public int[] select(List<Vector> arguments, int rowCount) {
        if (method.getReturnType() != boolean.class) {
            return Kernel.super.select(arguments, rowCount);
        }
        int[] rows = Scratch.ints(rowCount);
        return Arrays.copyOf(
                rows,
                run(
                        LoopEmitter.Output.SELECTION,
                        arguments,
                        Vectors.nullInAny(arguments),
                        rows,
                        rowCount));
    }

    private int run(
            LoopEmitter.Output output,
            List<Vector> arguments,
            Nulls nulls,
            Object out,
            int rowCount) {
        var inputs = new FlatVector[arguments.size()];
        int constants = 0;
        for (int index = 0; index < inputs.length; index++) {
            if (arguments.get(index) instanceof ConstantVector constant) {
                inputs[index] = constant.value();
                constants |= 1 << index;
            } else {
                inputs[index] = arguments.get(index).flatten();
            }
        }
        var shape = new LoopEmitter.Shape(method, bound.length, constants, nulls.any(), output);
        return LoopEmitter.loopFor(shape).run(bound, inputs, nulls, out, rowCount);
    }
}
