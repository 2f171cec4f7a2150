package dev.tarn.mysql.value;

import dev.tarn.mysql.wire.Payload;
import dev.tarn.type.Bytes;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/// Turns MySQL's binary JSON into the very text that a query gives for it.
///
/// ```
/// document  type value
/// object    count size (keyOffset keyLength)* (type offset-or-value)* key* value*
/// array     count size (type offset-or-value)* value*
/// ```
final class BinaryJson {
    private static final int SMALL_OBJECT = 0;
    private static final int LARGE_OBJECT = 1;
    private static final int SMALL_ARRAY = 2;
    private static final int LARGE_ARRAY = 3;
    private static final int LITERAL = 4;
    private static final int INT16 = 5;
    private static final int UINT16 = 6;
    private static final int INT32 = 7;
    private static final int UINT32 = 8;
    private static final int INT64 = 9;
    private static final int UINT64 = 10;
    private static final int DOUBLE = 11;
    private static final int STRING = 12;

    private static final int OPAQUE_TIMESTAMP = 7;
    private static final int OPAQUE_DATE = 10;
    private static final int OPAQUE_TIME = 11;
    private static final int OPAQUE_DATETIME = 12;
    private static final int OPAQUE_DECIMAL = 246;

    private static final List<String> LITERALS = List.of("null", "true", "false");
    private static final String ESCAPED = "\"\\\b\f\n\r\t";
    private static final String ESCAPES = "\"\\bfnrt";
    private static final int MOST_PLAIN_DIGITS = 15;
    private static final int BASE64_LINE = 76;

    private final StringBuilder text = new StringBuilder();

    private BinaryJson() {}

    static String toText(Bytes document) {
        if (document.length() == 0) {
            return "null";
        }
        var json = new BinaryJson();
        json.value(document.at(0), document.slice(1, document.length()));
        return json.text.toString();
    }

    private void value(int type, Bytes bytes) {
        var in = new Payload(bytes);
        switch (type) {
            case SMALL_OBJECT, LARGE_OBJECT, SMALL_ARRAY, LARGE_ARRAY ->
                    container(bytes, type <= LARGE_OBJECT, type % 2 == 0 ? 2 : 4);
            case LITERAL -> text.append(LITERALS.get(in.unsignedByte()));
            case INT16 -> text.append(in.signed(2));
            case UINT16 -> text.append(in.little(2));
            case INT32 -> text.append(in.signed(4));
            case UINT32 -> text.append(in.little(4));
            case INT64 -> text.append(in.signed(8));
            case UINT64 -> text.append(Long.toUnsignedString(in.little(8)));
            case DOUBLE -> text.append(real(Double.longBitsToDouble(in.little(8))));
            case STRING -> quote(counted(in).toString());
            default -> opaque(in.unsignedByte(), counted(in));
        }
    }

    private void container(Bytes bytes, boolean isObject, int width) {
        var keys = new Payload(bytes);
        int count = (int) keys.little(width);
        keys.skip(width);
        var values = new Payload(bytes);
        values.skip(2 * width + (isObject ? count * (width + 2) : 0));
        text.append(isObject ? '{' : '[');
        for (int index = 0; index < count; index++) {
            text.append(index == 0 ? "" : ", ");
            if (isObject) {
                int start = (int) keys.little(width);
                quote(bytes.slice(start, start + (int) keys.little(2)).toString());
                text.append(": ");
            }
            int type = values.unsignedByte();
            boolean isInline = type >= LITERAL && type <= (width == 2 ? UINT16 : UINT32);
            value(
                    type,
                    isInline
                            ? values.bytes(width)
                            : bytes.slice((int) values.little(width), bytes.length()));
        }
        text.append(isObject ? '}' : ']');
    }

    private void opaque(int type, Bytes bytes) {
        var in = new Payload(bytes);
        switch (type) {
            case OPAQUE_DECIMAL ->
                    text.append(
                            PackedDecimals.read(in, in.unsignedByte(), in.unsignedByte())
                                    .toPlainString());
            case OPAQUE_DATE -> quote(date(in.little(8)));
            case OPAQUE_TIME -> {
                long packed = in.little(8);
                quote((packed < 0 ? "-" : "") + clock(Math.abs(packed)));
            }
            case OPAQUE_DATETIME, OPAQUE_TIMESTAMP -> {
                long packed = in.little(8);
                quote(date(packed) + " " + clock(packed & ((1L << 41) - 1)));
            }
            default ->
                    text.append("\"base64:type")
                            .append(type)
                            .append(':')
                            .append(
                                    Base64.getMimeEncoder(BASE64_LINE, new byte[] {'\n'})
                                            .encodeToString(bytes.toArray()))
                            .append('"');
        }
    }

    private void quote(String string) {
        text.append('"');
        for (int index = 0; index < string.length(); index++) {
            char character = string.charAt(index);
            int known = ESCAPED.indexOf(character);
            if (known >= 0) {
                text.append('\\').append(ESCAPES.charAt(known));
            } else if (character < ' ') {
                text.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                text.append(character);
            }
        }
        text.append('"');
    }

    private static String real(double number) {
        if (number == 0) {
            return Double.toString(number);
        }
        BigDecimal shortest = BigDecimal.valueOf(number).stripTrailingZeros();
        int point = shortest.precision() - shortest.scale();
        if (point > -MOST_PLAIN_DIGITS && (point <= MOST_PLAIN_DIGITS || shortest.scale() > 0)) {
            return shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
        }
        return shortest.scaleByPowerOfTen(1 - point).toPlainString() + "e" + (point - 1);
    }

    private static String date(long packed) {
        long date = packed >> 41;
        return String.format(
                Locale.ROOT, "%04d-%02d-%02d", (date >> 5) / 13, (date >> 5) % 13, date & 31);
    }

    private static String clock(long packed) {
        long clock = packed >> 24;
        return String.format(
                Locale.ROOT,
                "%02d:%02d:%02d.%06d",
                clock >> 12,
                (clock >> 6) & 63,
                clock & 63,
                packed & 0xFF_FFFF);
    }

    /// Bytes after their length, which has seven bits in each of its own.
    private static Bytes counted(Payload in) {
        int length = 0;
        int part;
        int shift = 0;
        do {
            part = in.unsignedByte();
            length |= (part & 0x7F) << shift;
            shift += 7;
        } while (part > 0x7F);
        return in.bytes(length);
    }
}
