package dev.tarn.bench.start;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.bench.engine.Answer;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.RightAnswer;
import dev.tarn.bench.measure.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A command that prints the rows of some queries as JSON objects.
record FreshProcess(List<String> command) {
    /// The time until the process has ended, if it gave each of the answers in turn.
    Timing time(List<RightAnswer> answers) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process =
                new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        process.getOutputStream().close();
        byte[] output = process.getInputStream().readAllBytes();
        int status = process.waitFor();
        double millis = (System.nanoTime() - start) / 1e6;
        List<List<@Nullable Object>> rows = rowsOf(output);
        if (status != 0 || rows.size() != answers.stream().mapToInt(RightAnswer::rowCount).sum()) {
            return new Timing.Failed("status %d after %d rows".formatted(status, rows.size()));
        }
        int checked = 0;
        for (RightAnswer right : answers) {
            var answer = new Answer(List.of(), rows.subList(checked, checked + right.rowCount()));
            if (Timing.checked(new Session.Result(answer, millis), right)
                    instanceof Timing.Failed failed) {
                return failed;
            }
            checked += right.rowCount();
        }
        return new Timing.Measured(millis, millis);
    }

    private static List<List<@Nullable Object>> rowsOf(byte[] output) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (JsonParser json = new JsonFactory().createParser(output)) {
            while (json.nextToken() == JsonToken.START_OBJECT) {
                List<@Nullable Object> row = new ArrayList<>();
                while (json.nextFieldName() != null) {
                    JsonToken token = json.nextToken();
                    row.add(
                            token == JsonToken.VALUE_NULL
                                    ? null
                                    : token.isNumeric() ? json.getDecimalValue() : json.getText());
                }
                rows.add(row);
            }
        }
        return rows;
    }
}
