package dev.tarn.bench.engine;

import java.sql.SQLException;
import java.time.Duration;

/// An open database. It keeps its own time, so that no engine pays for how it is reached.
public interface Session extends AutoCloseable {
    /// An answer, and the time that it took to produce every row of it.
    record Result(Answer answer, double millis) {}

    Result run(String sql) throws SQLException;

    String version() throws SQLException;

    /// Leaves all rows on disk, and no work running in the background.
    @Override
    void close() throws SQLException;

    /// Makes later statements fail if they take longer, where the engine can.
    default void limitTime(Duration limit) throws SQLException {}
}
