package dev.tarn.connector.text.flink;

import dev.tarn.connector.TableSink;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.file.Output;
import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.file.OutputFile;
import dev.tarn.connector.text.file.TextSink;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.Chunker;
import dev.tarn.connector.text.record.LineFeeds;
import dev.tarn.connector.text.record.RecordEnds;
import dev.tarn.connector.text.record.TextFormat;
import dev.tarn.connector.text.record.TextTable;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.disk.FieldReader;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Flink's `raw` format: each line is the one column's text, its bytes, or the bytes of its number.
public record RawFormat(Charset charset, ByteOrder order) implements FileFormat {
    public static RawFormat of(Options options) {
        Map<String, ByteOrder> orders =
                Map.of(
                        "big-endian",
                        ByteOrder.BIG_ENDIAN,
                        "little-endian",
                        ByteOrder.LITTLE_ENDIAN);
        return new RawFormat(
                options.charset("charset").orElse(StandardCharsets.UTF_8),
                options.parsed(
                                "endianness",
                                "big-endian or little-endian",
                                text -> orders.get(text.toLowerCase(Locale.ROOT)))
                        .orElse(ByteOrder.BIG_ENDIAN));
    }

    @Override
    public String extension() {
        return "";
    }

    @Override
    public List<Field> inferFields(List<Input> inputs) {
        throw SqlError.unsupported("inferring the column of Flink's raw format");
    }

    @Override
    public TableSource read(List<Input> inputs, List<Field> fields) {
        RawValue value = valueOf(fields);
        return new TextTable(inputs, fields, new Reading(fields, charsetOf(value), value));
    }

    @Override
    public TableSink write(Output output, List<Field> fields) {
        RawValue value = valueOf(fields);
        return new TextSink(
                new OutputFile(output, charsetOf(value), ""),
                (row, out) -> {
                    Object content = row[0];
                    if (content == null) {
                        throw SqlError.of(
                                ErrorCode.NULL_NOT_ALLOWED, "a raw file cannot hold NULL");
                    }
                    out.write(value.bytesOf(content));
                    out.writeByte('\n');
                });
    }

    public RawValue valueOf(List<Field> fields) {
        if (fields.size() != 1) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "the raw format takes one column, not %d",
                    fields.size());
        }
        return new RawValue(fields.getFirst().type(), order);
    }

    /// Bytes pass unchanged as UTF-8.
    public Charset charsetOf(RawValue value) {
        return value.type() instanceof TextType ? charset : StandardCharsets.UTF_8;
    }

    private record Reading(List<Field> fields, Charset charset, RawValue value)
            implements TextFormat, TextFormat.Body {
        @Override
        public String encodingHint() {
            return "name the file's encoding with the option raw.charset";
        }

        @Override
        public Body start(Chunker chunker) {
            return this;
        }

        @Override
        public RecordEnds recordEnds() {
            return LineFeeds.ENDS;
        }

        @Override
        public Splitter splitter(Chunk chunk) {
            return new LineFeeds(chunk, true);
        }

        @Override
        public boolean isText(int column) {
            return value.type() instanceof TextType;
        }

        @Override
        public FieldReader reader(int column) {
            return (grid, row, out) -> {
                int from = grid.from(row, 0);
                out.appendBoxed(
                        value.contentOf(new Bytes(grid.bytes(), from, grid.to(row, 0) - from)));
            };
        }
    }
}
