package dev.tarn.connector.text.flink;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.FloatType;
import dev.tarn.type.IntegerType;
import dev.tarn.type.Layout;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import java.nio.ByteOrder;

/// Turns values into the bytes of the `raw` format, and back.
public record RawValue(Type type, ByteOrder order) {
    public RawValue {
        boolean signed = type instanceof IntegerType integer && integer.isSigned();
        if (!signed
                && !(type instanceof FloatType || type instanceof TextType)
                && !(type instanceof BinaryType || type == SimpleType.BOOLEAN)) {
            throw SqlError.unsupported("a column of type " + type + " in the raw format");
        }
    }

    public Object contentOf(Bytes bytes) {
        if (type.layout() == Layout.BYTES) {
            return bytes;
        }
        if (bytes.length() != width()) {
            throw SqlError.of(
                    ErrorCode.BAD_FILE,
                    "a raw %s has %d bytes, not %d",
                    type,
                    width(),
                    bytes.length());
        }
        long bits = 0;
        for (int index = 0; index < width(); index++) {
            bits |= Byte.toUnsignedLong(bytes.at(index)) << shiftOf(index);
        }
        return switch (type) {
            case IntegerType integer -> Long.valueOf(integer.wrap(bits));
            case FloatType.FLOAT -> Double.valueOf(Float.intBitsToFloat((int) bits));
            case FloatType.DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
            default -> Long.valueOf(bits == 0 ? 0 : 1);
        };
    }

    public Bytes bytesOf(Object content) {
        if (content instanceof Bytes bytes) {
            return bytes;
        }
        long bits =
                switch (type) {
                    case FloatType.FLOAT -> Float.floatToIntBits(((Double) content).floatValue());
                    case FloatType.DOUBLE -> Double.doubleToLongBits((Double) content);
                    default -> (Long) content;
                };
        var bytes = new byte[width()];
        for (int index = 0; index < bytes.length; index++) {
            bytes[index] = (byte) (bits >>> shiftOf(index));
        }
        return Bytes.of(bytes);
    }

    private int shiftOf(int index) {
        return Byte.SIZE * (order.equals(ByteOrder.BIG_ENDIAN) ? width() - 1 - index : index);
    }

    private int width() {
        return switch (type) {
            case IntegerType integer -> integer.bits() / Byte.SIZE;
            case FloatType.FLOAT -> Float.BYTES;
            case FloatType.DOUBLE -> Double.BYTES;
            default -> 1;
        };
    }
}
