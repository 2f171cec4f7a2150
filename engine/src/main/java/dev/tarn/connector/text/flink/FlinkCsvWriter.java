package dev.tarn.connector.text.flink;

import dev.tarn.connector.text.file.TextSink;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.function.cast.ValueText;
import dev.tarn.function.cast.content.Decimals;
import dev.tarn.type.ArrayType;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.DecimalType;
import dev.tarn.type.Field;
import dev.tarn.type.FloatType;
import dev.tarn.type.SimpleType;
import dev.tarn.type.StructType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.vector.BytesVectorBuilder;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Writes the bytes that Flink does. It never quotes a number, and quotes other values far more
/// often than it must.
final class FlinkCsvWriter implements TextSink.RowWriter {
    private static final int LONGEST_UNQUOTED = 24;

    private final FlinkCsvOptions options;
    private final List<Field> fields;
    private final Semantics semantics;
    private final Bytes nullText;

    /// Text with any character up to this one is quoted.
    private final int greatestUnsafe;

    FlinkCsvWriter(FlinkCsvOptions options, List<Field> fields, Semantics semantics) {
        this.options = options;
        this.fields = fields;
        this.semantics = semantics.withDialect(Dialect.TARN);
        nullText = options.nullLiteral().orElse(Bytes.EMPTY);
        greatestUnsafe = Math.max('\r', Math.max(options.delimiter(), options.quote()));
    }

    @Override
    public void write(@Nullable Object[] row, BytesVectorBuilder out) {
        writeFields(row, out);
        out.writeByte('\n');
    }

    void writeFields(@Nullable Object[] row, BytesVectorBuilder out) {
        for (int column = 0; column < row.length; column++) {
            if (column > 0) {
                out.writeByte(options.delimiter());
            }
            Type type = fields.get(column).type();
            Bytes text = textOf(type, row[column]);
            boolean bare = row[column] == null || type.isNumeric() || type == SimpleType.BOOLEAN;
            if (bare || !needsQuotes(text)) {
                out.write(text);
            } else {
                writeQuoted(text, out);
            }
        }
    }

    private Bytes textOf(Type type, @Nullable Object content) {
        if (content == null) {
            return nullText;
        }
        return switch (type) {
            case TextType _ -> (Bytes) content;
            case BinaryType _ -> Bytes.of(Base64.getEncoder().encode(((Bytes) content).toArray()));
            case DecimalType _ ->
                    Bytes.of(Decimals.numberOf(type, content).stripTrailingZeros().toString());
            case FloatType _ ->
                    Bytes.of(ValueText.of(type, content, semantics.withDialect(Dialect.FLINK)));
            case TimestampType(int precision, Optional<ZoneId> zone) when zone.isPresent() -> {
                var utc = new TimestampType(precision, Optional.empty());
                yield Bytes.of(ValueText.of(utc, content, semantics) + "Z");
            }
            case ArrayType array -> join((List<?>) content, _ -> array.element());
            case StructType row -> join((List<?>) content, index -> row.fields().get(index).type());
            default -> Bytes.of(ValueText.of(type, content, semantics));
        };
    }

    private Bytes join(List<?> parts, IntFunction<Type> types) {
        return Bytes.of(
                IntStream.range(0, parts.size())
                        .mapToObj(index -> textOf(types.apply(index), parts.get(index)).toString())
                        .collect(Collectors.joining(options.elementDelimiter().toString())));
    }

    private boolean needsQuotes(Bytes text) {
        boolean needed =
                (text.length() > LONGEST_UNQUOTED && text.toString().length() > LONGEST_UNQUOTED)
                        || (options.allowsComments() && text.length() > 0 && text.at(0) == '#');
        for (int index = 0; index < text.length() && !needed; index++) {
            byte next = text.at(index);
            needed = Byte.toUnsignedInt(next) <= greatestUnsafe || next == options.escape();
        }
        return needed && options.quote() != FlinkCsvOptions.NONE;
    }

    private void writeQuoted(Bytes text, BytesVectorBuilder out) {
        out.writeByte(options.quote());
        for (int index = 0; index < text.length(); index++) {
            byte next = text.at(index);
            if (next == options.quote() || next == options.escape()) {
                out.writeByte(next);
            }
            out.writeByte(next);
        }
        out.writeByte(options.quote());
    }
}
