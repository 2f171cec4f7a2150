package dev.tarn.connector.text.json.rows;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.tarn.connector.text.record.ByteSearch;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.function.json.document.Syntax;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/// Says why a row or a message is not JSON.
public final class MalformedJson {
    private static final Pattern LIBRARY_DETAIL =
            Pattern.compile(
                    "(?s)( \\(start marker| \\(for \\w+ starting| \\(not recognized as|, from `|:"
                            + " enable `|\n"
                            + ").*");

    private MalformedJson() {}

    /// For text after a row or a message that Flink and Hive would drop without a word.
    public static SqlError secondValue() {
        return SqlError.of(ErrorCode.BAD_FILE, "a second JSON object follows the first")
                .withHint("give each its own line, or its own message");
    }

    public static SqlError explain(Exception failure, byte[] bytes, int from, int to) {
        if (failure instanceof SqlError error) {
            return error;
        }
        String shown = Chunk.show(bytes, from, to);
        if (!ByteSearch.isUtf8(bytes, from, to)
                || ByteSearch.find(bytes, from, to, (byte) 0) < to) {
            return SqlError.of(ErrorCode.BAD_FILE, "%s is not text in the expected encoding", shown)
                    .withHint(JsonText.ENCODING_HINT);
        }
        return SqlError.of(
                ErrorCode.BAD_FILE,
                "%s is not valid JSON: %s",
                shown,
                reasonOf(faultWithin(bytes, from, to).orElse(failure), to - from));
    }

    /// Parses a row alone, since what lies past its end depends on where the chunk was cut.
    private static Optional<Exception> faultWithin(byte[] bytes, int from, int to) {
        try (JsonParser parser = Syntax.STANDARD.open(bytes, from, to)) {
            parser.nextToken();
            parser.skipChildren();
            return Optional.empty();
        } catch (IOException fault) {
            return Optional.of(fault);
        }
    }

    private static String reasonOf(Exception failure, int rowLength) {
        if (!(failure instanceof JsonProcessingException json)) {
            return failure.toString();
        }
        boolean pastEnd =
                json.getLocation() != null && json.getLocation().getByteOffset() >= rowLength;
        return pastEnd
                ? "it is not a whole value"
                : LIBRARY_DETAIL.matcher(json.getOriginalMessage()).replaceFirst("");
    }
}
