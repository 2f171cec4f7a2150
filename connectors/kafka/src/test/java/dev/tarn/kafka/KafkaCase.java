package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/// A test with the broker, and a database of its own.
@ExtendWith(Broker.Shared.class)
abstract class KafkaCase {
    static final String EARLIEST = "scan.startup.mode=earliest-offset";
    static final String BOUNDED = "scan.bounded.mode=latest-offset";
    static final String CSV = "format=csv";

    @TempDir Path folder;
    Broker broker;
    Connection connection;

    @BeforeEach
    void begin(Broker shared) throws SQLException {
        broker = shared;
        open();
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    void open() throws SQLException {
        connection = DriverManager.getConnection(url());
    }

    String url() {
        return "jdbc:tarn:" + folder.resolve("db") + "?dialect=flink&time_zone=UTC";
    }

    /// A table on the topic of its name, unless the options name others.
    ///
    /// @param options each as `name=value`
    String definition(String name, String columns, String... options) {
        Map<String, String> all = new TreeMap<>();
        all.put("connector", "kafka");
        all.put("properties.bootstrap.servers", broker.address);
        Stream.of(options)
                .map(option -> option.split("=", 2))
                .forEach(pair -> all.put(pair[0], pair[1]));
        if (!all.containsKey("topic-pattern")) {
            all.putIfAbsent("topic", name);
        }
        return all.entrySet().stream()
                .map(option -> "'%s' = '%s'".formatted(option.getKey(), option.getValue()))
                .collect(
                        Collectors.joining(
                                ", ", "CREATE TABLE %s (%s) WITH (".formatted(name, columns), ")"));
    }

    /// Replaces any table of that name.
    void define(String name, String columns, String... options) throws SQLException {
        run("DROP TABLE IF EXISTS " + name, definition(name, columns, options));
    }

    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /// Each row has spaces between its cells.
    List<String> rows(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                var row = new StringJoiner(" ");
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    void assertRows(String query, String... expected) throws SQLException {
        assertThat(rows(query)).containsExactlyInAnyOrder(expected);
    }

    void awaitRows(String query, String... expected) throws Exception {
        Eventually.holds(() -> assertRows(query, expected));
    }

    void awaitRunning() throws Exception {
        Eventually.holds(() ->
                assertThat(rows("SHOW JOBS"))
                        .singleElement()
                        .asString()
                        .containsIgnoringCase("running"));
    }

    void awaitJobError(String message) throws Exception {
        Eventually.holds(() ->
                assertThat(rows("SELECT last_error FROM `system`.jobs"))
                        .singleElement()
                        .asString()
                        .contains(message));
    }

    void assertFails(String sql, String message) {
        assertThatThrownBy(
                        () -> {
                            if (sql.startsWith("SELECT")) {
                                rows(sql);
                            } else {
                                run(sql);
                            }
                        })
                .isInstanceOf(SQLException.class)
                .hasMessageContaining(message);
    }
}
