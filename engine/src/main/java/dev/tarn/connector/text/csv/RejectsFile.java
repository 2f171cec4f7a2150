package dev.tarn.connector.text.csv;

import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.FileSink;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.record.BadRows;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.FlatVector;
import dev.tarn.vector.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/// The CSV file of the rows that a scan has left out. It appears once the whole input has been
/// read.
public final class RejectsFile implements BadRows {
    private static final List<Field> FIELDS =
            List.of(
                    new Field("file", TextType.VARCHAR, false),
                    new Field("line", IntegerType.BIGINT, false),
                    new Field("cause", TextType.VARCHAR, false),
                    new Field("record", TextType.VARCHAR, false));
    private static final int BLOCK_ROWS = 256;

    private final FileSink sink;
    private final List<BadRow> waiting = new ArrayList<>();

    public RejectsFile(Path path) {
        // People open it in spreadsheets, some of which also split at semicolons.
        var options = new Options("rejects", Map.of("escape_formulas", "true", "force_quote", "*"));
        var format = new CsvFormat(false, options, Semantics.of(Dialect.TARN), _ -> List.of());
        sink = new FileSink(path, format, FIELDS);
    }

    /// Refuses to put the rejects in the place of an input.
    public static void checkApart(Path rejects, List<Input> inputs) {
        try {
            for (Input input : inputs) {
                if (input instanceof Input.File(Path path, _, _)
                        && Files.exists(rejects)
                        && Files.exists(path)
                        && Files.isSameFile(rejects, path)) {
                    throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "the rejects file '%s' is one of the files being read",
                            rejects);
                }
            }
        } catch (IOException e) {
            throw FilePaths.failure("write", rejects, e);
        }
    }

    @Override
    public void add(BadRow row) {
        waiting.add(row);
        if (waiting.size() == BLOCK_ROWS) {
            flush();
        }
    }

    @Override
    public void finish() {
        if (!waiting.isEmpty()) {
            flush();
        }
        sink.commit();
    }

    @Override
    public void close() {
        sink.close();
    }

    private void flush() {
        List<FlatVector> columns =
                List.of(
                        texts(BadRow::file),
                        Vectors.of(IntegerType.BIGINT, waiting.stream().map(BadRow::line).toList()),
                        texts(RejectsFile::causeOf),
                        texts(row -> row.text().toString()));
        sink.encode(Batch.of(waiting.size(), columns)).append();
        waiting.clear();
    }

    private FlatVector texts(Function<BadRow, String> text) {
        return Vectors.of(TextType.VARCHAR, waiting.stream().map(text).map(Bytes::of).toList());
    }

    /// The file and the line have columns of their own.
    private static String causeOf(BadRow row) {
        String place = Chunk.place(row.file(), row.line());
        return row.cause().reason().replaceFirst("^" + Pattern.quote(place) + "[,:] ", "");
    }
}
