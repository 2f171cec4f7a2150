package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatementsTest extends MirrorFixture {
    @BeforeEach
    void makeTable() throws SQLException {
        source.run("CREATE TABLE t (id INT PRIMARY KEY, n INT)", "INSERT INTO t VALUES (1, 10)");
    }

    @Test
    void aMirrorIsAJobThatGoesWithItsDatabase() throws Exception {
        startMirror();
        tarn.await("SELECT name, state, rows_read, lag_ms FROM system.jobs", "d | running | 1 | 0");
        for (String show : List.of("SHOW CREATE DATABASE d", "SHOW CREATE JOB d")) {
            assertThat(tarn.value(show)).endsWith("'mirror', '[HIDDEN]')");
        }
        tarn.run("STOP JOB d");
        source.run("UPDATE t SET n = 11");
        assertThat(tarn.rows("CHECK DATABASE d")).containsExactly("t | differs | 1 | 1 | NULL");
        tarn.run("START JOB d");
        assertAllEqual();
        tarn.run("DROP DATABASE d");
        assertThat(tarn.rows("SHOW JOBS")).isEmpty();
    }

    @Test
    void aPasswordCanComeFromTheEnvironment() throws Exception {
        source.run(
                "CREATE USER housed@localhost IDENTIFIED BY '" + System.getenv("HOME") + "'",
                "GRANT SELECT, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO housed@localhost");
        tarn.run(
                server.mirror(database)
                        .replace("'mirror'", "'housed'")
                        .replace(PrivateServer.PASSWORD, "env:HOME"));
        assertAllEqual();
        assertThat(tarn.value("SHOW CREATE DATABASE d")).endsWith("'env:HOME')");
    }

    @Test
    void theCheckFindsWhatBypassedTheLog() throws Exception {
        startMirror();
        source.run("SET sql_log_bin = 0", "UPDATE t SET n = NULL");
        assertThat(tarn.rows("CHECK DATABASE d")).containsExactly("t | differs | 1 | 1 | NULL");
    }

    @Test
    void usersCannotChangeItsTables() throws Exception {
        startMirror();
        tarn.run(
                "CREATE TABLE own (id INT, n INT)",
                "ANALYZE TABLE d.t COMPUTE STATISTICS",
                "OPTIMIZE TABLE d.t");
        for (String sql :
                List.of(
                        "INSERT INTO d.t VALUES (2, 2)",
                        "UPDATE d.t SET n = 1",
                        "DELETE FROM d.t",
                        "TRUNCATE TABLE d.t",
                        "ALTER TABLE d.t ADD COLUMN x INT",
                        "DROP TABLE d.t",
                        "RENAME TABLE d.t TO mine",
                        "EXCHANGE TABLES d.t AND own",
                        "CREATE TABLE d.mine (a INT)",
                        "CREATE JOB j AS INSERT INTO d.t SELECT * FROM own")) {
            assertThatThrownBy(() -> tarn.run(sql), sql).hasMessageContaining("lies in a mirror");
        }
        assertAllEqual();
    }

    @Test
    void errorsNameTheCure() throws Exception {
        String create = server.mirror(database);
        assertRefused(create.replace(PrivateServer.PASSWORD, "s3cr-wrong"), "check the user and");
        assertRefused(
                create.replace(PrivateServer.PASSWORD, "env:TARN_UNSET"), "TARN_UNSET is not");
        assertRefused(server.mirror("nowhere"), "no database \"nowhere\"");
        source.run(
                "CREATE USER weak@localhost",
                "GRANT SELECT, REPLICATION CLIENT ON *.* TO weak@localhost");
        assertRefused(
                create.replace("'mirror'", "'weak'").replace(PrivateServer.PASSWORD, ""),
                "REPLICATION SLAVE");
        for (String setting : List.of("binlog_format = 'MIXED'", "binlog_row_image = 'MINIMAL'")) {
            source.run("SET GLOBAL " + setting);
            try {
                assertRefused(create, "SET GLOBAL " + setting.replaceFirst("'.*", ""));
            } finally {
                source.run("SET GLOBAL binlog_format = ROW, GLOBAL binlog_row_image = FULL");
            }
        }
        assertThat(tarn.rows("SHOW DATABASES")).containsExactly("default");
    }

    private void assertRefused(String sql, String message) {
        assertThatThrownBy(() -> tarn.run(sql))
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cr");
    }
}
