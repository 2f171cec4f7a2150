package dev.tarn.connector.message;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ForwardingSource;
import dev.tarn.connector.Morsel;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.file.Output;
import dev.tarn.connector.text.file.OutputFile;
import dev.tarn.connector.text.record.BadRows;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.Chunker;
import dev.tarn.connector.text.record.RecordEnds;
import dev.tarn.connector.text.record.TextFormat;
import dev.tarn.connector.text.record.TextTable;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/// Files with a message on each line, in a format that writes no line break of its own.
///
/// @param name the format's
/// @param keys the metadata to read
public record MessageLines(String name, MessageFormat format, List<String> keys)
        implements FileFormat {
    public MessageLines(String name, MessageFormat format) {
        this(name, format, List.of());
    }

    @Override
    public String extension() {
        return "";
    }

    @Override
    public ChangeMode mode() {
        return format.mode();
    }

    @Override
    public Map<String, Type> metadata() {
        return format.metadata();
    }

    @Override
    public FileFormat withMetadata(List<String> newKeys) {
        return new MessageLines(name, format, newKeys);
    }

    @Override
    public List<Field> inferFields(List<Input> inputs) {
        throw SqlError.unsupported("inferring the columns of " + name);
    }

    @Override
    public TableSource read(List<Input> inputs, List<Field> fields) {
        var reading = new LineReading(this, fields.subList(0, fields.size() - keys.size()));
        return new Lined(new TextTable(inputs, fields, reading), mode());
    }

    @Override
    public TableSink write(Output output, List<Field> fields) {
        return new LineSink(
                format.encoder(fields), new OutputFile(output, StandardCharsets.UTF_8, ""));
    }

    private record Lined(TableSource rows, ChangeMode mode) implements ForwardingSource {
        @Override
        public boolean isStream() {
            return mode != ChangeMode.APPEND;
        }
    }

    private record LineReading(MessageLines lines, List<Field> fields)
            implements TextFormat, TextFormat.Messages {
        @Override
        public Charset charset() {
            return StandardCharsets.UTF_8;
        }

        @Override
        public String encodingHint() {
            return "the " + lines.name() + " format reads only UTF-8";
        }

        @Override
        public Records start(Chunker chunker) {
            return this;
        }

        @Override
        public RecordEnds recordEnds() {
            return RecordEnds.LINES;
        }

        @Override
        public Morsel morsel(Chunk chunk, ScanRequest request, BadRows bad) {
            return new LinesMorsel(
                    chunk,
                    lines.format().decoder(fields, lines.keys(), request.columns()),
                    request.batchRows(),
                    bad);
        }
    }

    private record LineSink(MessageEncoder encoder, OutputFile file) implements TableSink {
        @Override
        public int blockRows() {
            return Batch.DEFAULT_ROWS;
        }

        @Override
        public Write encode(Batch block) {
            BytesVector messages = encoder.encode(block);
            var lines = new BytesVectorBuilder(1);
            int[] offsets = messages.offsets();
            for (int row = 0; row < messages.size(); row++) {
                lines.write(messages.data(), offsets[row], offsets[row + 1] - offsets[row]);
                lines.writeByte('\n');
            }
            lines.endValue();
            byte[] packed = file.pack(lines.valueAt(0));
            return () -> file.append(packed);
        }

        @Override
        public void commit() {
            file.commit();
        }

        @Override
        public void close() {}
    }
}
