package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What a mirror cannot follow.
class PausesTest extends MirrorFixture {
    @BeforeEach
    void makeTables() throws SQLException {
        source.run(
                "CREATE TABLE t (id INT PRIMARY KEY, n INT, day DATE)",
                "CREATE TABLE other (id INT PRIMARY KEY)",
                "INSERT INTO t VALUES (1, 10, NULL)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            textBlock =
                    """
                    binlog_format     | SET binlog_format = STATEMENT; UPDATE t SET n = 11; SET binlog_format = ROW
                    binlog_row_image  | SET binlog_row_image = MINIMAL; UPDATE t SET n = 11
                    do not fit        | SET sql_log_bin = 0; ALTER TABLE t ADD x INT; SET sql_log_bin = 1; UPDATE t SET n = 11
                    2020-00-01        | SET sql_mode = ''; UPDATE t SET day = '2020-00-01'; UPDATE t SET day = NULL
                    XA transaction    | XA START 'x'; UPDATE t SET n = 11; XA END 'x'; XA PREPARE 'x'; XA ROLLBACK 'x'
                    """)
    void onlyThatTablePausesUntilItIsCopied(String reason, String statements) throws Exception {
        startMirror();
        source.run(statements.split(";", -1));
        source.run("INSERT INTO other VALUES (1)");
        awaitEqual("other");
        reopen();
        awaitPause("t", reason);
        tarn.await("SELECT last_error LIKE 'the table t is paused%' FROM system.jobs", "true");
        assertThat(tarn.rows("SELECT * FROM d.t")).containsExactly("1 | 10 | NULL");

        source.run("FLUSH LOGS");
        tarn.run("REFRESH TABLE d.t");
        assertAllEqual();
        tarn.await("SELECT DISTINCT state FROM system.mirrored_tables", "following");
    }

    @Test
    void aTransactionPreparedBeforeTheCopyIsNotLost() throws Exception {
        source.run(
                "XA START 'early'", "UPDATE t SET n = 11", "XA END 'early'", "XA PREPARE 'early'");
        startMirror();
        source.run("XA COMMIT 'early'");
        awaitPause("t", "XA transaction");
        tarn.run("REFRESH DATABASE d");
        source.run("XA START 'late'", "UPDATE t SET n = 12", "XA END 'late'", "XA PREPARE 'late'");
        awaitPause("t", "XA transaction");
        source.run("XA COMMIT 'late'", "INSERT INTO other VALUES (1)");
        awaitEqual("other");
    }

    @Test
    void aTableNeedsAKey() throws Exception {
        source.run("CREATE TABLE bag (n INT)", "INSERT INTO bag VALUES (1)");
        startMirror();
        awaitPause("bag", "no primary key");
        source.run("INSERT INTO bag VALUES (2)", "ALTER TABLE bag ADD PRIMARY KEY (n)");
        awaitEqual("bag");
        assertAllEqual();
    }

    @Test
    void aViewKeepsItsColumn() throws Exception {
        startMirror();
        tarn.run(
                "CREATE MATERIALIZED VIEW total AS SELECT sum(n) s FROM d.t",
                "CREATE MATERIALIZED VIEW others AS SELECT count(*) c FROM d.other",
                "STOP JOB d");
        source.run(
                "UPDATE t SET n = 11",
                "ALTER TABLE t DROP n",
                "ALTER TABLE other ADD x INT",
                "INSERT INTO other VALUES (1, 1)");
        tarn.run("START JOB d");
        awaitEqual("other");
        awaitPause("t", "materialized view total");
        tarn.await("SELECT * FROM total", "11");
        tarn.run("REFRESH DATABASE d");
        awaitPause("t", "materialized view total");
        tarn.run("DROP MATERIALIZED VIEW total", "REFRESH DATABASE d");
        assertAllEqual();
    }

    @Test
    void cascadesAreNotInTheLog() throws Exception {
        source.run(
                "CREATE TABLE child (id INT KEY, t INT, FOREIGN KEY (t) REFERENCES t (id) ON DELETE"
                        + " CASCADE ON UPDATE CASCADE)",
                "INSERT INTO child VALUES (1, 1)");
        startMirror();
        source.run("UPDATE t SET n = 11", "INSERT INTO child VALUES (2, 1)");
        awaitEqual("child");
        source.run("DELETE FROM t");
        awaitPause("child", "foreign key");
        awaitEqual("t");
        assertThat(tarn.rows("CHECK DATABASE d").getFirst()).startsWith("child | differs | 0 | 2");
        tarn.run("REFRESH DATABASE d");
        assertAllEqual();
    }

    @Test
    void aPurgedLogPausesEveryTable() throws Exception {
        startMirror();
        tarn.run("STOP JOB d");
        source.run(
                "UPDATE t SET n = 11",
                server.isMariaDb() ? "RESET MASTER" : "RESET BINARY LOGS AND GTIDS");
        tarn.run("START JOB d");
        awaitPause("t", "purged");
        awaitPause("other", "purged");
        tarn.run("REFRESH DATABASE d");
        source.run("INSERT INTO other VALUES (1)");
        awaitEqual("other");
        assertAllEqual();
    }
}
