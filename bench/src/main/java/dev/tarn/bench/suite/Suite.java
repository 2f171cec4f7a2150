package dev.tarn.bench.suite;

import dev.tarn.bench.engine.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/// Tables, and the queries to time on them.
public interface Suite {
    record Task(String name, String sql) {}

    /// Also names the folder of its databases, so it differs wherever the data does.
    String name();

    /// The statements that make and fill the tables.
    List<String> setUp(Engine engine) throws IOException, SQLException;

    List<Task> tasks() throws IOException;

    /// Whether Tarn is also timed on one thread.
    default boolean measuresSpeedUp() {
        return false;
    }
}
