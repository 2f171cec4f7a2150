package dev.tarn.bench.worker;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.measure.Folder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/// Runs scripts on Tarn through JDBC, in the `flink` dialect.
public final class TarnWorker implements Worker {
    /// Static, because the engine makes its own instances of a connector.
    static final Stopwatch STOPWATCH = new Stopwatch();

    public static void main(String[] arguments) {
        new TarnWorker().serve(STOPWATCH);
    }

    @Override
    public void run(List<String> statements, Path scratch) throws IOException, SQLException {
        try (Connection connection = new Engine.Tarn().connect(Folder.emptied(scratch).path());
                Statement statement = connection.createStatement()) {
            statement.execute("SET dialect = 'flink'");
            for (String sql : statements) {
                statement.execute(sql);
            }
            STOPWATCH.stop();
        }
    }
}
