package dev.tarn.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.testing.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Resumes views and jobs whose state was written in format 1, as every later version must. It
/// fails if a hash, the state of an aggregate or the plan of a job changes.
/// `-Dtarn.regenerate=true` writes the database anew if its folder is missing, which once the
/// format is released would defeat the test.
class KeptStateTest {
    private static final Path KEPT =
            Repository.root().resolve("engine/src/test/resources/format/1/streams");
    private static final List<String> QUERIES =
            List.of(
                    "SELECT s AS k, count(*) + count(DISTINCT n) + sum(n) + max(n) + avg(n) + sum(n"
                            + " / 4) + uniq(n) AS x FROM t GROUP BY s",
                    "SELECT CAST(a.id AS VARCHAR) AS k, b.n AS x FROM t a LEFT JOIN t b ON a.n ="
                            + " b.id AND a.s = b.s",
                    "SELECT CAST(id AS VARCHAR) AS k, row_number() OVER (PARTITION BY s ORDER BY n,"
                            + " id) AS x FROM t QUALIFY x <= 3",
                    "SELECT CAST(id AS VARCHAR) AS k, median(n) OVER (PARTITION BY s) AS x FROM t"
                            + " WHERE id < 20");

    @TempDir Path folder;

    @Test
    void viewsAndJobsGoOnFromTheirState() throws IOException, SQLException {
        if (Boolean.getBoolean("tarn.regenerate") && !Files.exists(KEPT)) {
            write();
        }
        try (Stream<Path> files = Files.walk(KEPT)) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve("copy").resolve(KEPT.relativize(file)));
            }
        }
        try (var sql = new Sql(folder.resolve("copy"), "")) {
            sql.run(
                    "DELETE FROM t WHERE n > 90 OR id % 7 = 0",
                    "UPDATE t SET n = n + 1, s = 'a' WHERE id % 5 = 0");
            for (int index = 0; index < QUERIES.size(); index++) {
                assertThat(sql.lines("TABLE view" + index))
                        .isEqualTo(sql.lines(QUERIES.get(index)));
                sql.run("START JOB job" + index);
            }
            awaitJobs(sql);
        }
    }

    private static void write() throws SQLException {
        try (var sql = new Sql(KEPT, "")) {
            sql.run(
                    "CREATE TABLE t (id INT, s VARCHAR, n INT, PRIMARY KEY (id))",
                    "INSERT INTO t SELECT i, chr(97 + i % 2), i * 37 % 101 FROM range(300) r(i)");
            for (int index = 0; index < QUERIES.size(); index++) {
                sql.run(
                        "CREATE MATERIALIZED VIEW view%d AS %s"
                                .formatted(index, QUERIES.get(index)),
                        "CREATE TABLE sink%d (k VARCHAR, x DOUBLE, PRIMARY KEY (k))"
                                .formatted(index),
                        "CREATE JOB job%d AS INSERT INTO sink%1$d %s"
                                .formatted(index, QUERIES.get(index)));
            }
            awaitJobs(sql);
            for (int index = 0; index < QUERIES.size(); index++) {
                sql.run("STOP JOB job" + index);
            }
        }
    }

    private static void awaitJobs(Sql sql) throws SQLException {
        for (int index = 0; index < QUERIES.size(); index++) {
            sql.await(
                    "TABLE sink" + index,
                    sql.lines("SELECT k, CAST(x AS DOUBLE) FROM (" + QUERIES.get(index) + ")")
                            ::equals);
        }
    }
}
