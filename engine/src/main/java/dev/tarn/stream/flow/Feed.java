package dev.tarn.stream.flow;

import dev.tarn.connector.ChangeReader;
import java.time.Duration;

/// A source, as its dataflow drives it.
public interface Feed extends AutoCloseable {
    /// What one call has read.
    record Read(long rowCount, long bytes) {
        public static final Read NOTHING = new Read(0, 0);
    }

    /// Emits some rows, if any come within `patience`.
    Read read(Duration patience);

    /// Moves its outlet's watermark up to the rows that it has emitted.
    void advance();

    Outlet outlet();

    /// Opened on the first call.
    ChangeReader reader();

    /// Whether a lookup join needs what it has before the other sources start.
    boolean goesFirst();

    void savePosition();

    @Override
    void close();
}
