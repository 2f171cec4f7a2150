package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CdcTest extends MirrorFixture {
    private static final String TOTALS =
            "SELECT name, sum(amount) FROM orders JOIN people ON person = people.id GROUP BY name";

    @BeforeEach
    void makeTables() throws SQLException {
        source.run(
                "CREATE TABLE people (id INT KEY, name VARCHAR(9), at TIME(3), seen TIMESTAMP NULL,"
                        + " ok BOOL)",
                "CREATE TABLE orders (id INT KEY, person INT, amount DECIMAL(9,2))",
                "INSERT INTO people VALUES (1, 'a', '01:02:03.5', '2024-01-01 03:00:00', 1)",
                "INSERT INTO orders VALUES (1, 1, 2.5), (2, 1, 1)");
    }

    @Test
    void tablesOfOneJobShareAReaderAndResume() throws Exception {
        declare("people", "name STRING, id BIGINT", "");
        declare("orders", "id INT, person BIGINT, amount DECIMAL(12,2)", "");
        tarn.run(
                "CREATE TABLE totals (name VARCHAR, total DECIMAL(38,2), PRIMARY KEY (name))",
                "CREATE JOB j AS INSERT INTO totals " + TOTALS);
        tarn.await("SELECT * FROM totals", "a | 3.50");
        assertThat(
                        source.rows(
                                "SELECT id FROM information_schema.processlist WHERE command LIKE"
                                        + " 'Binlog Dump%' AND user = 'cdc'"))
                .hasSize(1);
        source.run("ALTER TABLE orders ADD note INT FIRST", "UPDATE people SET name = 'b'");
        tarn.await("SELECT * FROM totals", "b | 3.50");
        tarn.run("STOP JOB j");
        source.run(
                "BEGIN",
                "INSERT INTO people (id, name) VALUES (2, 'c')",
                "UPDATE orders SET person = 2 WHERE id = 2",
                "COMMIT");
        reopen();
        tarn.run("START JOB j");
        tarn.await("SELECT * FROM totals", source.rows(TOTALS));
        source.run("BEGIN");
        for (int size = 2; size < 1 << 15; size *= 2) {
            source.run(
                    "INSERT INTO orders SELECT 0, id + %1$d, person + %1$d, amount FROM orders"
                            .formatted(size),
                    "INSERT INTO people (id, name) SELECT id + %d, name FROM people"
                            .formatted(size));
        }
        source.run("COMMIT");
        tarn.await("SELECT * FROM totals", source.rows(TOTALS));
        assertThat(tarn.rows("SELECT total FROM totals FOR VERSION ALL WHERE name = 'c'"))
                .containsExactlyInAnyOrder("1.00", "16384.00");
        source.run("TRUNCATE orders");
        tarn.await("SELECT last_error LIKE '%truncated%' FROM system.jobs", "true");
    }

    @Test
    void aSnapshotEndsAndHasTheDeclaredTypes() throws Exception {
        declare(
                "people",
                "id BIGINT, `at` TIME(3), seen TIMESTAMP(0), ok BOOLEAN",
                ", 'scan.startup.mode' = 'snapshot', 'server-time-zone' = 'Asia/Shanghai'");
        assertThat(tarn.value("EXPLAIN SELECT * FROM people"))
                .contains("people")
                .doesNotContain("pw");
        assertThat(tarn.rows("SELECT * FROM people"))
                .containsExactly("1 | 01:02:03.5 | 2024-01-01 08:00:00 | true");
    }

    @Test
    void theLatestOffsetSkipsOldRows() throws Exception {
        declare("orders", "id INT", ", 'scan.startup.mode' = 'latest-offset'");
        tarn.run(
                "CREATE TABLE ids (id INT, PRIMARY KEY (id))",
                "CREATE JOB j AS INSERT INTO ids SELECT id FROM orders");
        tarn.await("SELECT state FROM system.jobs", "running");
        source.run("INSERT INTO orders VALUES (3, 1, 1)");
        tarn.await("SELECT * FROM ids", "3");
    }

    private void declare(String table, String columns, String options) throws SQLException {
        String user = options.isEmpty() ? "cdc" : "cdc2";
        source.run(
                "CREATE USER IF NOT EXISTS " + user + "@localhost IDENTIFIED BY 'pw'",
                "GRANT SELECT, REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO "
                        + user
                        + "@localhost");
        tarn.run(
                """
                CREATE TABLE %s (%s, PRIMARY KEY (id) NOT ENFORCED) WITH (
                    'connector' = 'mysql-cdc', 'hostname' = '127.0.0.1', 'port' = '%d',
                    'username' = '%s', 'password' = 'pw', 'server-id' = '5400-5404',
                    'database-name' = '%s', 'table-name' = '%s(_[0-9]+)?'%s)\
                """
                        .formatted(table, columns, server.port(), user, database, table, options));
    }
}
