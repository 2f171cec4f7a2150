package dev.tarn.connector.message;

import dev.tarn.connector.text.json.FlinkJsonOptions;
import dev.tarn.connector.text.json.rows.JsonRowWriter;
import dev.tarn.function.json.document.Json;
import dev.tarn.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// Flink's `json`: a message is an object, or an array of them.
record JsonMessages(FlinkJsonOptions options) implements MessageFormat {
    @Override
    public MessageDecoder decoder(
            List<Field> fields, List<String> metadata, List<Integer> columns) {
        PendingRows rows = PendingRows.appending(fields, columns);
        var values = new JsonColumns(fields, options, rows, _ -> Optional.empty());
        Predicate<String> wanted = values::wants;
        return new MessageDecoder(
                rows,
                message -> {
                    if (message == null) {
                        return;
                    }
                    Json document = JsonDocuments.parse(message, wanted, options.ignoresErrors());
                    for (Json row :
                            document instanceof Json.Elements
                                    ? document.values()
                                    : List.of(document)) {
                        values.append(values.of(JsonDocuments.object(row, "a row")));
                        rows.endRow(1);
                    }
                },
                options.ignoresErrors());
    }

    @Override
    public MessageEncoder encoder(List<Field> fields) {
        var writer = new JsonRowWriter(fields, options.writing(fields));
        return new MessageEncoder(
                (row, _, out) -> out.append(JsonDocuments.print(writer.toObject(row))));
    }
}
