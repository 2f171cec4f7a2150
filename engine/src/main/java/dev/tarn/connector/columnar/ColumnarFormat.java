package dev.tarn.connector.columnar;

import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.ConnectorModules;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Input;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.error.Suggestions;
import dev.tarn.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/// A format whose files state their own columns.
public abstract class ColumnarFormat implements FileFormat {

    private final String name;
    private final Semantics semantics;
    private final FieldMatching matching;

    /// @param name as a message gives it, such as `Parquet`
    /// @param byPosition whether a table's columns are the file's in order, whatever their names
    protected ColumnarFormat(String name, Semantics semantics, boolean byPosition) {
        this.name = name;
        this.semantics = semantics;
        String anyCase =
                "input_format_"
                        + name.toLowerCase(Locale.ROOT)
                        + "_case_insensitive_column_matching";
        matching =
                new FieldMatching(
                        byPosition,
                        semantics.dialect() != Dialect.CLICKHOUSE
                                || semantics.isOn(anyCase, false));
        ConnectorModules.quietenLogging();
    }

    protected abstract ColumnarFile readFooter(FileBytes bytes) throws IOException;

    protected final Semantics semantics() {
        return semantics;
    }

    @Override
    public final String extension() {
        return "." + name.toLowerCase(Locale.ROOT);
    }

    @Override
    public final List<Field> inferFields(List<Input> inputs) {
        var fields = new InferredFields(matching, semantics);
        for (Input input : inputs) {
            // The size is asked for first, so that a missing file is reported as one.
            if (input.estimatedBytes() == 0 && !input.isRepeatable()) {
                throw SqlError.unsupported("finding the columns of " + name + " from a pipe")
                        .withHint("save it as a file, or name its columns");
            }
            if (!isLeftEmpty(input)) {
                fields.add(input.name(), footerOf(input).fields());
            }
        }
        return fields.inDialect();
    }

    @Override
    public final TableSource read(List<Input> inputs, List<Field> fields) {
        return new ColumnarTable(inputs, fields, () -> match(inputs, fields));
    }

    private List<MatchedFile> match(List<Input> inputs, List<Field> fields) {
        List<MatchedFile> files =
                inputs.stream()
                        .filter(input -> !isLeftEmpty(input))
                        .map(input ->
                                MatchedFile.of(
                                        input.name(), footerOf(input), fields, matching, semantics))
                        .toList();
        if (semantics.dialect() == Dialect.TARN && !files.isEmpty()) {
            for (int field = 0; field < fields.size(); field++) {
                requireInSome(files, field, fields.get(field).name());
            }
        }
        return files;
    }

    private static void requireInSome(List<MatchedFile> files, int field, String fieldName) {
        if (files.stream().noneMatch(file -> file.has(field))) {
            MatchedFile first = files.getFirst();
            throw SqlError.of(
                            ErrorCode.UNKNOWN_COLUMN,
                            "no column \"%s\" in '%s'",
                            fieldName,
                            first.name())
                    .withHint(Suggestions.didYouMean(fieldName, first.columnNames()));
        }
    }

    /// A task of Hive's that has no rows may leave a file of no bytes.
    private boolean isLeftEmpty(Input input) {
        return semantics.dialect() == Dialect.HIVE
                && input.isRepeatable()
                && input.estimatedBytes() == 0;
    }

    private ColumnarFile footerOf(Input input) {
        FileBytes bytes = FileBytes.of(input, name);
        return bytes.decoding(() -> readFooter(bytes));
    }
}
