package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What a mirror follows.
class ChangesTest extends MirrorFixture {
    @BeforeEach
    void makeTable() throws SQLException {
        source.run(
                "CREATE TABLE t (id INT PRIMARY KEY, v VARCHAR(10), n INT)",
                "INSERT INTO t VALUES (1, 'a', 10), (2, 'b', 20)");
    }

    @Test
    void rowsAndKeys() throws Exception {
        source.run(
                "CREATE TABLE pairs (v INT, b VARCHAR(5), a INT, PRIMARY KEY (a, b))",
                "CREATE TABLE uniq (a INT, b INT NOT NULL, UNIQUE (a), UNIQUE (b)) ENGINE = MyISAM",
                "INSERT INTO pairs VALUES (1, 'x', 1), (2, 'y', 1)",
                "INSERT INTO uniq VALUES (NULL, 1)");
        startMirror();
        assertThat(tarn.rows("SELECT * FROM d.t")).hasSize(2);
        tarn.run("CREATE MATERIALIZED VIEW total AS SELECT count(*) c, sum(n) s FROM d.t");
        source.run(
                "UPDATE pairs SET b = 'X' WHERE b = 'x'",
                "UPDATE uniq SET b = 2",
                "UPDATE t SET id = id + 1 ORDER BY id DESC",
                "REPLACE INTO t VALUES (3, 'c', 5), (4, NULL, NULL)",
                "BEGIN",
                "DELETE FROM t",
                "ROLLBACK",
                "DELETE FROM t WHERE id = 2");
        tarn.await("SELECT * FROM total", "2 | 5");
        for (String table : List.of("t", "pairs", "uniq")) {
            awaitEqual(table);
        }
        assertThat(tarn.rows("SELECT v FROM d.t FOR VERSION ALL WHERE id = 1")).contains("a");
        assertAllEqual();
    }

    @Test
    void aLargeTransactionAppearsWhole() throws Exception {
        startMirror();
        source.run("BEGIN");
        for (int size = 2; size < 1 << 17; size *= 2) {
            source.run("INSERT INTO t SELECT id + " + size + ", v, n FROM t");
        }
        source.run("UPDATE t SET n = 1", "UPDATE t SET n = 2", "COMMIT");
        tarn.await("SELECT count(*), sum(n) FROM d.t", "131072 | 262144");
        assertThat(tarn.rows("SELECT DISTINCT n FROM d.t FOR VERSION ALL WHERE id > 2"))
                .containsExactly("2");
    }

    @Test
    void partitionsAndSavepoints() throws Exception {
        source.run(
                "ALTER TABLE t PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (2), PARTITION"
                        + " b VALUES LESS THAN (9))");
        startMirror();
        source.run(
                "BEGIN",
                "UPDATE t SET n = 1",
                "SAVEPOINT s",
                "UPDATE t SET n = 2",
                "ROLLBACK TO s",
                "COMMIT");
        awaitEqual("t");
        source.run("ALTER TABLE t TRUNCATE PARTITION a");
        awaitEqual("t");
    }

    @Test
    void columnsChangeWithoutACopy() throws Exception {
        startMirror();
        tarn.run("STOP JOB d");
        source.run(
                "UPDATE t SET v = 'new' WHERE id = 1",
                "ALTER TABLE t ADD COLUMN z DECIMAL(5,2) NOT NULL DEFAULT -1.5 FIRST, ADD e"
                        + " ENUM('p','q') NOT NULL",
                "INSERT INTO t VALUES (2.25, 3, 'c', 30, 'q')",
                "/* a tool */ ALTER TABLE `t` DROP COLUMN n, ADD INDEX (v), ADD n BIGINT AFTER id",
                "INSERT INTO t VALUES (0, 4, 40, 'd', 'p')",
                "ALTER TABLE t RENAME COLUMN v TO `a b`, CHANGE id `key` INT NOT NULL",
                "ALTER TABLE t MODIFY `a b` VARCHAR(300) COMMENT 'é' FIRST",
                "ALTER TABLE t MODIFY e ENUM('p','q','r') NOT NULL, ADD s CHAR(2) DEFAULT 'x'",
                "UPDATE t SET e = 'r' WHERE `key` = 2");
        tarn.run("START JOB d");
        awaitEqual("t");
        assertAllEqual();
        // A copy would have erased the earlier version.
        assertThat(tarn.rows("SELECT `a b` FROM d.t FOR VERSION ALL WHERE `key` = 1"))
                .containsExactlyInAnyOrder("a", "new");
    }

    @Test
    void otherAlterationsCauseACopy() throws Exception {
        startMirror();
        tarn.run("CREATE MATERIALIZED VIEW vs AS SELECT v, count(*) c FROM d.t GROUP BY v");
        for (String action :
                List.of(
                        "ADD made DATETIME DEFAULT CURRENT_TIMESTAMP",
                        "ADD twice INT AS (id * 2)",
                        "MODIFY n DECIMAL(9,1)",
                        "DROP PRIMARY KEY, ADD PRIMARY KEY (id, n)")) {
            source.run("FLUSH LOGS", "ALTER TABLE t " + action, "UPDATE t SET n = n + 1");
            awaitEqual("t");
        }
        tarn.await("SELECT * FROM vs", "a | 1", "b | 1");
        assertAllEqual();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tablesComeAndGo(boolean lags) throws Exception {
        startMirror();
        tarn.run("CREATE MATERIALIZED VIEW total AS SELECT count(*) c, sum(n) s FROM d.t");
        if (lags) {
            tarn.run("STOP JOB d");
        }
        source.run("CREATE TABLE t_new LIKE t", "INSERT INTO t_new SELECT id + 5, v, 1 FROM t");
        if (!lags) {
            awaitEqual("t_new");
        }
        source.run(
                "RENAME TABLE t TO t_old, t_new TO t",
                "INSERT INTO t VALUES (9, 'z', 1)",
                "CREATE TABLE `we``ird'; --` (`PRIMARY` INT KEY) SELECT id AS `PRIMARY` FROM t_old",
                "ALTER TABLE t_old RENAME TO gone",
                "DROP TABLE gone");
        tarn.run("START JOB d");
        tarn.await("SHOW TABLES FROM d", "t", "we`ird'; --");
        tarn.await("SELECT * FROM total", "3 | 3");
        awaitEqual("`we``ird'; --`");
        source.run(
                "INSERT INTO t VALUES (20, 'y', 1)",
                "TRUNCATE t",
                "INSERT INTO t VALUES (1, 'x', 7)");
        tarn.await("SELECT * FROM total", "1 | 7");
        assertAllEqual();
    }
}
