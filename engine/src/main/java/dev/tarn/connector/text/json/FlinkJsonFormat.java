package dev.tarn.connector.text.json;

import dev.tarn.connector.TableSink;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Input;
import dev.tarn.connector.file.Output;
import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.json.rows.Framing;
import dev.tarn.connector.text.json.rows.JsonBody;
import dev.tarn.connector.text.json.rows.JsonRowWriter;
import dev.tarn.connector.text.json.rows.JsonText;
import dev.tarn.connector.text.json.rows.RowRules;
import dev.tarn.connector.text.record.TextTable;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;

/// Flink's `json`.
public final class FlinkJsonFormat implements FileFormat {
    private final FlinkJsonOptions options;

    /// Takes the options of the format, without `json.`.
    public FlinkJsonFormat(Options options, Semantics semantics) {
        this.options = FlinkJsonOptions.of("json", options, semantics);
    }

    @Override
    public String extension() {
        return "";
    }

    @Override
    public List<Field> inferFields(List<Input> inputs) {
        throw SqlError.unsupported("inferring the columns of Flink's json");
    }

    @Override
    public TableSource read(List<Input> inputs, List<Field> fields) {
        var habits = EnumSet.of(RowRules.Habit.SKIP_BLANK_LINES);
        if (options.ignoresErrors()) {
            habits.add(RowRules.Habit.IGNORE_ERRORS);
        }
        var rules = new RowRules(Framing.LINES_OR_LISTS, options.reading(fields), habits);
        return new TextTable(
                inputs, fields, JsonText.inUtf8(_ -> JsonBody.ofObjects(fields, rules)));
    }

    @Override
    public TableSink write(Output output, List<Field> fields) {
        return JsonRowWriter.sink(output, StandardCharsets.UTF_8, fields, options.writing(fields));
    }
}
