package dev.tarn.connector.message;

import dev.tarn.connector.ChangeMode;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// One kind of message, with its options settled.
public interface MessageFormat {
    /// What its messages can say.
    default ChangeMode mode() {
        return ChangeMode.APPEND;
    }

    /// What a message tells besides its rows, by the key that a METADATA column names. Any may be
    /// NULL.
    default Map<String, Type> metadata() {
        return Map.of();
    }

    /// Starts to read messages.
    ///
    /// @param fields all that a row of a message has
    /// @param metadata keys of [#metadata]
    /// @param columns what the batches are to have, as positions among `fields` followed by
    ///   `metadata`. The values of other fields are not checked.
    MessageDecoder decoder(List<Field> fields, List<String> metadata, List<Integer> columns);

    /// A decoder whose batches have all of `fields`, and then all of `metadata`.
    default MessageDecoder decoder(List<Field> fields, List<String> metadata) {
        return decoder(
                fields,
                metadata,
                IntStream.range(0, fields.size() + metadata.size()).boxed().toList());
    }

    MessageEncoder encoder(List<Field> fields);
}
