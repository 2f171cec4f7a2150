package dev.tarn.connector.message;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.type.SimpleType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// How one tool wraps a database's changes in JSON.
interface Envelope {
    /// Takes the changes of one message, in order.
    interface Changes {
        /// Adds or retracts a row.
        ///
        /// @param message the object in which the metadata lie
        void add(Json message, Json.Members row, int weight);

        /// Retracts `row` as it was before it lost the values in `old`, and then adds it.
        void update(Json message, Json.Members row, Json.Members old);
    }

    /// The keys of a message that [#read] looks at.
    Set<String> keys();

    List<EnvelopeFact> facts(ZoneId zone);

    void read(Json.Members message, Changes out);

    Json.Members wrap(Json row, boolean isRetracted);

    /// Refuses options that serve only for reading.
    default void checkWriting() {}

    /// The likely cure for a value that does not fit its column.
    Optional<String> hintFor(Type type);

    /// The cure where a tool sends MySQL's own text for a time.
    static Optional<String> hintForLocalTimes(Type type) {
        if (type instanceof TimestampType timestamp && timestamp.zone().isPresent()) {
            return Optional.of("these times have no zone: read them as TIMESTAMP");
        }
        return type instanceof TimestampType || type == SimpleType.DATE
                ? Optional.of(
                        "if there are zero dates, read the column as STRING and convert it with"
                                + " TRY_CAST")
                : Optional.empty();
    }

    /// The text under a key that says what kind of message this is.
    static String kindOf(Json message, String key, String tool) {
        if (JsonDocuments.member(message, key) instanceof Json.Text(String kind)) {
            return kind;
        }
        throw SqlError.of(
                        ErrorCode.BAD_FILE,
                        "the message has no \"%s\", so it is no change from %s",
                        key,
                        tool)
                .withHint(
                        "see that the option format names the tool that wrote it, and that only"
                                + " changes are sent here");
    }

    /// For a message that empties its table.
    ///
    /// @param filter how to keep the tool from sending it
    static SqlError truncation(String filter) {
        return SqlError.of(
                        ErrorCode.BAD_FILE,
                        "the message is a TRUNCATE, which does not say what rows to take back")
                .withHint("empty the table with DELETE; or, to keep its rows here, " + filter);
    }

    /// For a message of a kind that says nothing of single rows.
    ///
    /// @param cure how to keep the tool from sending it
    static SqlError unreadable(String what, String cure, String format) {
        return SqlError.of(
                        ErrorCode.BAD_FILE,
                        "the message is %s, which %s does not read",
                        what,
                        format)
                .withHint(
                        "%s, or skip all bad messages with '%s.ignore-parse-errors' = 'true'"
                                .formatted(cure, format));
    }
}
