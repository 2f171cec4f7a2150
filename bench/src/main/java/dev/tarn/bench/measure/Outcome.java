package dev.tarn.bench.measure;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/// What a benchmark has to tell.
public interface Outcome {
    String markdown() throws IOException;

    /// A line for each error or wrong answer.
    List<String> failures();

    /// Tarn's figures over the better peer's, by the names that the summary knows them by.
    default Map<String, Double> ratios() {
        return Map.of();
    }
}
