package dev.tarn.connector.message;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.connector.text.json.rows.MalformedJson;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Json;
import dev.tarn.function.json.document.Printer;
import dev.tarn.function.json.document.Syntax;
import dev.tarn.type.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.function.Predicate;

/// The JSON of one message.
final class JsonDocuments {
    private JsonDocuments() {}

    /// If the message is an object, only its `wanted` keys are kept.
    ///
    /// @param ignoresErrors whether a second value after the first is passed over
    static Json parse(Bytes message, Predicate<String> wanted, boolean ignoresErrors) {
        try (JsonParser parser =
                Syntax.STANDARD.open(message.array(), message.offset(), message.end())) {
            if (parser.nextToken() == null) {
                throw SqlError.of(ErrorCode.BAD_FILE, "the message is empty");
            }
            Json document =
                    parser.hasToken(JsonToken.START_OBJECT)
                            ? readMembers(parser, wanted)
                            : Syntax.STANDARD.read(parser);
            if (!ignoresErrors && hasAnother(parser)) {
                throw MalformedJson.secondValue();
            }
            return document;
        } catch (IOException malformed) {
            throw MalformedJson.explain(
                    malformed, message.array(), message.offset(), message.end());
        }
    }

    static Bytes print(Json document) {
        return Bytes.of(Printer.AS_WRITTEN.print(document));
    }

    /// The value of a key, which is JSON's null if there is no such key, or no object.
    static Json member(Json object, String key) {
        Json value = object instanceof Json.Members members ? members.last(key) : null;
        return value == null ? Json.Literal.NULL : value;
    }

    /// @param role what an error calls the value
    static Json.Members object(Json value, String role) {
        if (value instanceof Json.Members members) {
            return members;
        }
        throw SqlError.of(
                ErrorCode.BAD_FILE,
                "%s must be a JSON object, not %s",
                role,
                Printer.excerpt(value));
    }

    private static Json readMembers(JsonParser parser, Predicate<String> wanted)
            throws IOException {
        var members = new Json.Members(new ArrayList<>(), new ArrayList<>());
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (wanted.test(key)) {
                members.keys().add(key);
                members.values().add(Syntax.STANDARD.read(parser));
            } else {
                parser.skipChildren();
            }
        }
        return members;
    }

    private static boolean hasAnother(JsonParser parser) {
        try {
            JsonToken next = parser.nextToken();
            return next != null && next.isStructStart();
        } catch (IOException _) {
            // Flink passes over what some producers end a message with, such as a comma or a zero
            // byte.
            return false;
        }
    }
}
