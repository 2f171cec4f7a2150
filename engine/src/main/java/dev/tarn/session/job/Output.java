package dev.tarn.session.job;

import dev.tarn.session.write.WriteJob;
import dev.tarn.vector.Batch;
import java.time.Duration;

/// Where one insert of a job sends its changes.
sealed interface Output extends AutoCloseable permits StoredOutput, ConnectorOutput {
    void write(Batch changes, WriteJob epoch);

    /// Comes before each epoch's rows.
    default void begin() {}

    default void advance(long watermark) {}

    default void prepare() {}

    default void publish() {}

    default Duration leastEpoch() {
        return Duration.ZERO;
    }

    @Override
    default void close() {}
}
