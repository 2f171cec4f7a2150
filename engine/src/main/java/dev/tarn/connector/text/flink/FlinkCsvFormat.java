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
import dev.tarn.connector.text.record.FieldGrid;
import dev.tarn.connector.text.record.RecordEnds;
import dev.tarn.connector.text.record.TextFormat;
import dev.tarn.connector.text.record.TextTable;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.disk.FieldReader;
import dev.tarn.type.ArrayType;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.Layout;
import dev.tarn.type.StructType;
import dev.tarn.type.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;

/// Flink's `csv` format. It has no header, and an empty field is not NULL.
public final class FlinkCsvFormat implements FileFormat {
    private final FlinkCsvOptions options;
    private final Semantics semantics;

    public FlinkCsvFormat(Options options, Semantics semantics) {
        this.options = FlinkCsvOptions.of(options);
        this.semantics = semantics;
    }

    @Override
    public String extension() {
        return "";
    }

    @Override
    public List<Field> inferFields(List<Input> inputs) {
        throw SqlError.unsupported("inferring the columns of Flink's csv format");
    }

    @Override
    public TableSource read(List<Input> inputs, List<Field> fields) {
        fields.forEach(FlinkCsvFormat::check);
        return new TextTable(inputs, fields, new Reading(this, fields));
    }

    @Override
    public TableSink write(Output output, List<Field> fields) {
        fields.forEach(FlinkCsvFormat::check);
        return new TextSink(
                new OutputFile(output, StandardCharsets.UTF_8, ""),
                new FlinkCsvWriter(options, fields, semantics));
    }

    public boolean ignoresErrors() {
        return options.lenient();
    }

    /// The fields of the one record that a message is, or no row if a lenient format leaves it out.
    public FieldGrid splitAlone(Bytes message, List<Field> fields) {
        var chunk = new Chunk("", message.toArray(), 1);
        var grid = new FieldGrid(chunk.bytes(), fields.size(), 1);
        var splitter = new FlinkCsvSplitter(options, fields, chunk);
        if (!splitter.hasMore()) {
            throw SqlError.of(ErrorCode.BAD_FILE, "the message has no record");
        }
        splitter.split(grid);
        if (splitter.hasMore() && !options.lenient()) {
            // Flink would drop the others without a word.
            throw SqlError.of(ErrorCode.BAD_FILE, "the message has more than one line")
                    .withHint("send each record as a message of its own");
        }
        return grid;
    }

    /// A reader for each field.
    public List<TextFormat.FieldReader> readers(List<Field> fields) {
        fields.forEach(FlinkCsvFormat::check);
        return IntStream.range(0, fields.size())
                .mapToObj(new Reading(this, fields)::reader)
                .toList();
    }

    /// Writes a record with no line break after it.
    public TextSink.RowWriter recordWriter(List<Field> fields) {
        fields.forEach(FlinkCsvFormat::check);
        return new FlinkCsvWriter(options, fields, semantics)::writeFields;
    }

    /// One level of arrays and rows is all that the format has delimiters for.
    private static void check(Field field) {
        List<Type> leaves =
                switch (field.type()) {
                    case ArrayType array -> List.of(array.element());
                    case StructType row -> row.fields().stream().map(Field::type).toList();
                    default -> List.of(field.type());
                };
        if (leaves.stream()
                .anyMatch(leaf -> leaf.layout() == Layout.LIST || leaf.layout() == Layout.STRUCT)) {
            throw SqlError.unsupported("a column of type " + field.type() + " in the csv format");
        }
    }

    private record Reading(FlinkCsvFormat format, List<Field> fields)
            implements TextFormat, TextFormat.Body {
        @Override
        public Charset charset() {
            return StandardCharsets.UTF_8;
        }

        @Override
        public String encodingHint() {
            return "the csv format reads only UTF-8";
        }

        @Override
        public Body start(Chunker chunker) {
            return this;
        }

        @Override
        public RecordEnds recordEnds() {
            return new FlinkCsvSyntax(format.options);
        }

        @Override
        public Splitter splitter(Chunk chunk) {
            return new FlinkCsvSplitter(format.options, fields, chunk);
        }

        @Override
        public FieldReader reader(int column) {
            FlinkValues.Reader value =
                    new FlinkValues(format.options, format.semantics).of(fields.get(column));
            return (grid, row, out) ->
                    value.append(grid.bytes(), grid.from(row, column), grid.to(row, column), out);
        }
    }
}
