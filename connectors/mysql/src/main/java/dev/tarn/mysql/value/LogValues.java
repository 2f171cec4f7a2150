package dev.tarn.mysql.value;

import dev.tarn.mysql.schema.Charsets;
import dev.tarn.mysql.schema.ColumnType;
import dev.tarn.mysql.wire.Payload;
import dev.tarn.type.Bytes;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Decodes the values of one column in the log's rows.
///
/// @param lengthBytes how many bytes hold a string's length, or an ENUM or a SET
record LogValues(ColumnType type, int lengthBytes) {
    private static final int UUID_BYTES = 16;
    private static final int FIRST_YEAR = 1900;

    /// Reads a column's part of a table's map, and checks that it is that of `type`.
    ///
    /// @param code the type's number in the protocol
    static Optional<LogValues> of(ColumnType type, int code, Payload metadata) {
        if (code != codeOf(type)) {
            return Optional.empty();
        }
        int lengthBytes = 0;
        boolean fits = true;
        switch (type.kind()) {
            case FLOAT, DOUBLE -> metadata.skip(1);
            case TIME, DATETIME, TIMESTAMP -> fits = metadata.unsignedByte() == type.scale();
            case DECIMAL -> fits = metadata.big(2) == ((type.size() << Byte.SIZE) | type.scale());
            case BIT -> fits = metadata.unsignedByte() + metadata.unsignedByte() * 8 == type.size();
            case TEXT, BLOB, JSON, GEOMETRY -> lengthBytes = metadata.unsignedByte();
            case VARCHAR, VARBINARY -> lengthBytes = metadata.little(2) > 0xFF ? 2 : 1;
            case ENUM, SET -> lengthBytes = (int) metadata.big(2) & 0xFF;
            // Two bits of the first byte are cleared where the length passes 255.
            case CHAR, BINARY, UUID -> lengthBytes = (metadata.big(2) & 0x3000) == 0x3000 ? 1 : 2;
            case INTEGER, YEAR, DATE, UNKNOWN -> {}
        }
        return fits ? Optional.of(new LogValues(type, lengthBytes)) : Optional.empty();
    }

    @Nullable Object read(Payload in) {
        return switch (type.kind()) {
            case INTEGER ->
                    type.isUnsigned()
                            ? in.little(type.integerBytes())
                            : in.signed(type.integerBytes());
            case DECIMAL ->
                    Contents.decimal(PackedDecimals.read(in, type.size(), type.scale()), type);
            case FLOAT -> (double) Float.intBitsToFloat((int) in.little(Float.BYTES));
            case DOUBLE -> Double.longBitsToDouble(in.little(Double.BYTES));
            case BIT -> in.big(Math.ceilDiv(type.size(), Byte.SIZE));
            case YEAR -> {
                long year = in.little(1);
                yield year == 0 ? 0 : FIRST_YEAR + year;
            }
            case DATE -> PackedTimes.date(in);
            case TIME -> PackedTimes.time(in, type.scale());
            case DATETIME -> PackedTimes.dateTime(in, type.scale());
            case TIMESTAMP -> PackedTimes.instant(in, type.scale());
            case CHAR, VARCHAR, TEXT -> Charsets.toUtf8(string(in), type.charset());
            case BINARY -> Bytes.of(padded(string(in), type.size()));
            case VARBINARY, BLOB, GEOMETRY, UNKNOWN -> string(in);
            case ENUM -> {
                int number = (int) in.little(lengthBytes);
                yield number == 0 ? Bytes.EMPTY : Bytes.of(member(number - 1));
            }
            case SET -> set(in.little(lengthBytes));
            case JSON -> Bytes.of(BinaryJson.toText(string(in)));
            case UUID -> {
                ByteBuffer bits = ByteBuffer.wrap(padded(string(in), UUID_BYTES));
                yield Bytes.of(new UUID(bits.getLong(), bits.getLong()).toString());
            }
        };
    }

    private Bytes string(Payload in) {
        return in.bytes((int) in.little(lengthBytes));
    }

    /// The log leaves out the zeros at the end.
    private static byte[] padded(Bytes bytes, int length) {
        return Arrays.copyOf(bytes.toArray(), length);
    }

    private Bytes set(long bits) {
        var members = new StringJoiner(",");
        for (long left = bits; left != 0; left &= left - 1) {
            members.add(member(Long.numberOfTrailingZeros(left)));
        }
        return Bytes.of(members.toString());
    }

    private String member(int index) {
        if (index >= type.arguments().size()) {
            throw new BadRows(RowImages.REDEFINED);
        }
        String member = type.arguments().get(index);
        // Definitions are shown in utf8mb3, with a question mark for what that lacks.
        if (member.contains("?") && type.charset().equals("utf8mb4")) {
            throw new BadRows("the server does not tell what '" + member + "' stands for");
        }
        return member;
    }

    private static int codeOf(ColumnType type) {
        return switch (type.kind()) {
            case INTEGER ->
                    switch (type.integerBytes()) {
                        case 1 -> 1;
                        case 2 -> 2;
                        case 3 -> 9;
                        case 4 -> 3;
                        default -> 8;
                    };
            case FLOAT -> 4;
            case DOUBLE -> 5;
            case DATE -> 10;
            case YEAR -> 13;
            case VARCHAR, VARBINARY -> 15;
            case BIT -> 16;
            case TIMESTAMP -> 17;
            case DATETIME -> 18;
            case TIME -> 19;
            case JSON -> 245;
            case DECIMAL -> 246;
            case TEXT, BLOB -> 252;
            case CHAR, BINARY, ENUM, SET, UUID -> 254;
            case GEOMETRY -> 255;
            case UNKNOWN -> -1;
        };
    }
}
