package dev.tarn.connector.message;

import dev.tarn.connector.option.Options;
import dev.tarn.connector.text.Scans;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.ValueText;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.util.List;
import java.util.StringJoiner;

/// Runs formats directly, as a connector would.
final class Messages {
    private Messages() {}

    static MessageFormat format(String name, String... options) {
        return MessageFormats.of(
                name, new Options(name, Scans.options(options)), Semantics.of(Dialect.FLINK));
    }

    /// The rows of a message as [#show] gives them, or else the error and its hint.
    static String outcome(MessageFormat format, List<Field> fields, String message) {
        MessageDecoder decoder = format.decoder(fields, List.of());
        try {
            decoder.decode(Bytes.of(message));
            return show(decoder.take(), fields);
        } catch (SqlError error) {
            return error.describe("");
        }
    }

    /// Rows as `1|a;-2|NULL`, where a minus marks one that is retracted.
    static String show(Batch rows, List<Field> fields) {
        var text = new StringJoiner(";");
        for (int row = 0; row < rows.rowCount(); row++) {
            boolean isRetracted =
                    rows.weights().isPresent() && rows.weights().get().values()[row] < 0;
            var cells = new StringJoiner("|", isRetracted ? "-" : "", "");
            for (int column = 0; column < fields.size(); column++) {
                Object content = rows.column(column).get(row);
                cells.add(
                        content == null
                                ? "NULL"
                                : ValueText.of(
                                        fields.get(column).type(),
                                        content,
                                        Semantics.of(Dialect.TARN)));
            }
            text.add(cells.toString());
        }
        return text.toString();
    }
}
