package dev.tarn.connector.message;

import dev.tarn.connector.text.flink.RawFormat;
import dev.tarn.connector.text.flink.RawValue;
import dev.tarn.connector.text.record.ByteSearch;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;

/// Flink's `raw`: a message is the one column's text, its bytes, or the bytes of its number.
record RawMessages(RawFormat raw) implements MessageFormat {
    @Override
    public MessageDecoder decoder(
            List<Field> fields, List<String> metadata, List<Integer> columns) {
        RawValue value = raw.valueOf(fields);
        Field field = fields.getFirst();
        PendingRows rows = PendingRows.appending(fields, columns);
        return new MessageDecoder(
                rows,
                message -> {
                    if (!columns.isEmpty()) {
                        if (message == null && !field.nullable()) {
                            throw SqlError.of(
                                    ErrorCode.NULL_NOT_ALLOWED,
                                    "the message is null, which column \"%s\" does not allow",
                                    field.name());
                        }
                        rows.column(0)
                                .appendBoxed(message == null ? null : contentOf(value, message));
                    }
                    rows.endRow(1);
                },
                false);
    }

    @Override
    public MessageEncoder encoder(List<Field> fields) {
        RawValue value = raw.valueOf(fields);
        Charset charset = raw.charsetOf(value);
        if (!charset.canEncode()) {
            throw SqlError.unsupported("writing " + charset);
        }
        return new MessageEncoder((row, _, out) -> {
            Object content = row[0];
            out.appendBoxed(content == null ? null : encoded(value.bytesOf(content), charset));
        });
    }

    private Object contentOf(RawValue value, Bytes message) {
        Charset charset = raw.charset();
        if (!(value.type() instanceof TextType)
                || (charset.equals(StandardCharsets.UTF_8)
                        && ByteSearch.isUtf8(message.array(), message.offset(), message.end()))) {
            return value.contentOf(message);
        }
        try {
            var bytes = ByteBuffer.wrap(message.array(), message.offset(), message.length());
            return Bytes.of(charset.newDecoder().decode(bytes).toString());
        } catch (CharacterCodingException e) {
            throw SqlError.of(
                            ErrorCode.BAD_FILE,
                            "%s is not valid %s",
                            Chunk.show(message.array(), message.offset(), message.end()),
                            charset)
                    .withHint(
                            "name the encoding with the option raw.charset, or read the column as"
                                    + " BYTES")
                    .causedBy(e);
        }
    }

    private static Bytes encoded(Bytes utf8, Charset charset) {
        if (charset.equals(StandardCharsets.UTF_8)) {
            return utf8;
        }
        try {
            ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(utf8.toString()));
            return new Bytes(bytes.array(), bytes.arrayOffset(), bytes.limit());
        } catch (CharacterCodingException e) {
            throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "%s cannot be written in %s",
                            Chunk.show(utf8.array(), utf8.offset(), utf8.end()),
                            charset)
                    .withHint("leave out the option raw.charset to write UTF-8")
                    .causedBy(e);
        }
    }
}
