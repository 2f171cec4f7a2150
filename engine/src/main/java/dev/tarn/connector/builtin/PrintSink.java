package dev.tarn.connector.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connector.RowKinds;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.ValueText;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/// Prints each row as Flink does: `+I[1, a, null]`, with `-U`, `+U` or `-D` for other changes.
final class PrintSink implements TableSink {
    private final List<Field> fields;
    private final Optional<List<Integer>> key;
    private final Semantics semantics;
    private final String prefix;
    private final OutputStream out;

    PrintSink(
            List<Field> fields,
            Optional<List<Integer>> key,
            Options options,
            Semantics semantics,
            OutputStream printed) {
        this.key = key;
        this.fields = fields;
        this.semantics = semantics;
        String identifier = options.text("print-identifier").orElse("");
        prefix = identifier.isEmpty() ? "" : identifier + "> ";
        out = options.flag("standard-error").orElse(false) ? System.err : printed;
    }

    @Override
    public int blockRows() {
        return 1;
    }

    @Override
    public Write encode(Batch block) {
        RowKinds changes = RowKinds.of(fields.stream().map(Field::type).toList(), block, key);
        List<Vector> columns = changes.rows().columns();
        var lines = new StringBuilder();
        for (int row = 0; row < changes.rows().rowCount(); row++) {
            var line = new StringJoiner(", ", prefix + changes.kinds().get(row) + "[", "]\n");
            for (int column = 0; column < fields.size(); column++) {
                Object content = columns.get(column).get(row);
                line.add(
                        content == null
                                ? "null"
                                : ValueText.of(fields.get(column).type(), content, semantics));
            }
            lines.append(line);
        }
        byte[] bytes = lines.toString().getBytes(UTF_8);
        return () -> print(bytes);
    }

    private void print(byte[] bytes) {
        try {
            out.write(bytes);
            out.flush();
        } catch (IOException e) {
            throw outputClosed().causedBy(e);
        }
        // A PrintStream swallows its failures, and an endless job would never notice them.
        if (out instanceof PrintStream stream && stream.checkError()) {
            throw outputClosed();
        }
    }

    private static SqlError outputClosed() {
        return SqlError.of(ErrorCode.OUTPUT_CLOSED, "the output of the print connector was closed");
    }

    @Override
    public void commit() {}

    @Override
    public void close() {}
}
