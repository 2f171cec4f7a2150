package dev.tarn.connector.message;

import dev.tarn.connector.text.json.FlinkJsonOptions;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.value.Mismatch;
import dev.tarn.function.json.value.ValueReader;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Turns the changes that an envelope finds in each message into rows with weights.
final class ChangeCollector implements MessageDecoder.MessageReader, Envelope.Changes {
    private final Envelope envelope;
    private final boolean ignoresErrors;
    private final PendingRows rows;
    private final JsonColumns columns;
    private final int[] factPositions;
    private final List<ValueReader> factReaders = new ArrayList<>();
    private final Predicate<String> wantedKeys;

    /// @param rows has `fields` and then `facts`
    ChangeCollector(
            Envelope envelope,
            FlinkJsonOptions options,
            List<Field> fields,
            List<EnvelopeFact> facts,
            PendingRows rows) {
        this.envelope = envelope;
        this.rows = rows;
        ignoresErrors = options.ignoresErrors();
        columns = new JsonColumns(fields, options, rows, envelope::hintFor);
        factPositions = rows.wanted(fields.size(), fields.size() + facts.size());
        Set<String> keys = new HashSet<>(envelope.keys());
        for (int position : factPositions) {
            EnvelopeFact fact = facts.get(position - fields.size());
            factReaders.add(fact.reader(options.reading(fields)));
            keys.add(fact.path().getFirst());
        }
        wantedKeys = keys::contains;
    }

    @Override
    public void read(@Nullable Bytes message) {
        if (message == null || message.length() == 0) {
            return;
        }
        Json document = JsonDocuments.parse(message, wantedKeys, ignoresErrors);
        // Kafka's console consumer prints a tombstone as this word.
        if (document != Json.Literal.NULL) {
            envelope.read(JsonDocuments.object(document, "a message"), this);
        }
    }

    @Override
    public void add(Json message, Json.Members row, int weight) {
        append(message, columns.of(row), weight);
    }

    @Override
    public void update(Json message, Json.Members row, Json.Members old) {
        @Nullable Json[] after = columns.of(row);
        @Nullable Json[] before = after.clone();
        columns.overlay(old, before);
        append(message, before, -1);
        append(message, after, 1);
    }

    private void append(Json message, @Nullable Json[] values, int weight) {
        columns.append(values);
        for (int index = 0; index < factPositions.length; index++) {
            Mismatch mismatch =
                    factReaders.get(index).append(message, rows.column(factPositions[index]));
            if (mismatch != null && !ignoresErrors) {
                throw SqlError.of(ErrorCode.BAD_FILE, "%s", mismatch.describe());
            }
        }
        rows.endRow(weight);
    }
}
