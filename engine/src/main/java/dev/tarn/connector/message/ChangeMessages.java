package dev.tarn.connector.message;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.text.json.FlinkJsonOptions;
import dev.tarn.connector.text.json.rows.JsonRowWriter;
import dev.tarn.function.json.document.Json;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A format whose messages are rows of JSON in an envelope, which says what became of them.
record ChangeMessages(Envelope envelope, FlinkJsonOptions options) implements MessageFormat {
    @Override
    public ChangeMode mode() {
        return ChangeMode.RETRACT;
    }

    @Override
    public Map<String, Type> metadata() {
        Map<String, Type> types = new LinkedHashMap<>();
        facts().forEach(fact -> types.put(fact.key(), fact.type()));
        return types;
    }

    @Override
    public MessageDecoder decoder(
            List<Field> fields, List<String> metadata, List<Integer> columns) {
        List<EnvelopeFact> facts = metadata.stream().map(this::fact).toList();
        List<Type> types =
                Stream.concat(
                                fields.stream().map(Field::type),
                                facts.stream().map(EnvelopeFact::type))
                        .toList();
        var rows = new PendingRows(types, columns, mode());
        return new MessageDecoder(
                rows,
                new ChangeCollector(envelope, options, fields, facts, rows),
                options.ignoresErrors());
    }

    @Override
    public MessageEncoder encoder(List<Field> fields) {
        envelope.checkWriting();
        var writer = new JsonRowWriter(fields, options.writing(fields));
        boolean omitsNulls = options.choices().omitsNullFields();
        return new MessageEncoder((row, isRetracted, out) -> {
            Json.Members message = envelope.wrap(writer.toObject(row), isRetracted);
            out.append(JsonDocuments.print(omitsNulls ? withoutNulls(message) : message));
        });
    }

    private List<EnvelopeFact> facts() {
        return envelope.facts(options.semantics().timeZone());
    }

    private EnvelopeFact fact(String key) {
        return facts().stream().filter(fact -> fact.key().equals(key)).findFirst().orElseThrow();
    }

    private static Json withoutNulls(Json.Members message) {
        Map<String, Json> members = message.toMap();
        members.values().removeIf(value -> value == Json.Literal.NULL);
        return Json.Members.of(members);
    }
}
