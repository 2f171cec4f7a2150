package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/// A connection to Tarn or to the server, whose rows are text with ` | ` between the cells.
final class Sql implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("tarn.patience", 60));

    private final Connection connection;

    Sql(String url) throws SQLException {
        connection = DriverManager.getConnection(url);
    }

    void run(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    List<String> rows(String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                var row = new StringJoiner(" | ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.toString(result.getString(column), "NULL"));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    String value(String sql) throws SQLException {
        return rows(sql).getFirst();
    }

    void await(String sql, String... expected) throws Exception {
        await(sql, List.of(expected));
    }

    /// Waits for a query to give these rows, in any order.
    void await(String sql, List<String> expected) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!gives(sql, expected) && Instant.now().isBefore(deadline)) {
            Thread.sleep(20);
        }
        assertThat(rows(sql))
                .as("%s, with the jobs %s", sql, rows("SHOW JOBS"))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private boolean gives(String sql, List<String> expected) {
        try {
            return rows(sql).stream().sorted().toList().equals(expected.stream().sorted().toList());
        } catch (SQLException _) {
            return false;
        }
    }
}
