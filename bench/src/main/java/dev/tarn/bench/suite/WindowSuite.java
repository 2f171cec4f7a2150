package dev.tarn.bench.suite;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.measure.NamedSql;
import java.io.IOException;
import java.util.List;

/// Window functions over ten million rows. Each query of `windows.sql` follows a line that names
/// it.
public record WindowSuite() implements Suite {
    private static final long ROWS = 10_000_000;

    @Override
    public String name() {
        return "windows";
    }

    @Override
    public List<String> setUp(Engine engine) throws IOException {
        String data = queries().getFirst().sql();
        return List.of(
                "CREATE TABLE scores AS "
                        + data.replace(new Engine.Tarn().numbers(ROWS), engine.numbers(ROWS)));
    }

    @Override
    public List<Task> tasks() throws IOException {
        return queries().stream().skip(1).toList();
    }

    @Override
    public boolean measuresSpeedUp() {
        return true;
    }

    /// The query that makes the data, and then those that are timed.
    private static List<Task> queries() throws IOException {
        return NamedSql.read(WindowSuite.class, "windows.sql").entrySet().stream()
                .map(query -> new Task(query.getKey(), query.getValue()))
                .toList();
    }
}
