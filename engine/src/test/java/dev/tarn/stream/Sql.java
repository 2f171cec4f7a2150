package dev.tarn.stream;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/// A connection to a folder that can be closed and opened again, with rows as sorted lines.
final class Sql implements AutoCloseable {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(90);

    private final String url;
    private Connection connection;

    Sql(Path folder, String settings) throws SQLException {
        url = "jdbc:tarn:" + folder + "?time_zone=UTC&" + settings;
        connection = DriverManager.getConnection(url);
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    Statement statement() throws SQLException {
        return connection.createStatement();
    }

    List<String> lines(String query) throws SQLException {
        List<String> lines = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                lines.add(lineOf(rows));
            }
        }
        lines.sort(null);
        return lines;
    }

    static String lineOf(ResultSet rows) throws SQLException {
        var line = new StringJoiner(" ");
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            line.add(rows.getString(column));
        }
        return line.toString();
    }

    /// Asks again until the answer passes, and gives the last one.
    List<String> await(String query, Predicate<List<String>> test) throws SQLException {
        long deadline = System.nanoTime() + PATIENCE_NANOS;
        List<String> lines = lines(query);
        while (!test.test(lines)) {
            if (System.nanoTime() - deadline > 0) {
                throw new AssertionError(
                        query + " still gives " + lines + ", with the jobs " + lines("SHOW JOBS"));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            lines = lines(query);
        }
        return lines;
    }

    void awaitLines(String query, String... expected) throws SQLException {
        await(query, List.of(expected)::equals);
    }

    void reopen() throws SQLException {
        connection.close();
        connection = DriverManager.getConnection(url);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
