package dev.tarn.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random commits, after each of which every materialized view must equal its query. Each seed
/// takes a share of the queries. `-Dtarn.seeds=N` runs more.
class ViewsEqualQueriesTest {
    private static final int SHARES = 6;
    private static final int COMMITS = 25;
    private static final List<String> SETTINGS =
            List.of("threads=2", "spill=always", "batch_rows=8", "threads=1");
    private static final List<String> QUERIES =
            """
            SELECT id, n * 2 AS twice, upper(s) AS loud FROM a WHERE n % 3 <> 0
            SELECT k, s FROM a
            SELECT DISTINCT k, s FROM a
            SELECT count(*) AS c, sum(n) AS total, min(n) AS least, max(s) AS last, avg(d) AS mean FROM a
            SELECT k, count(n) AS c, sum(d) AS total, avg(n) AS mean, max(n) AS most, min(s) AS first FROM a GROUP BY k
            SELECT s, sum(n / 4) AS quarters, bit_xor(n) AS bits, bool_or(n > 90) AS high, argMax(n, id) AS newest FROM a GROUP BY s
            SELECT k, count(DISTINCT s) AS names, sum(DISTINCT n) FILTER (WHERE n > 9) AS total, max(DISTINCT n) AS most, count(DISTINCT n) AS ns FROM a GROUP BY k
            SELECT k, median(n) AS middle, array_agg(n ORDER BY id) AS ns, uniqExact(s) AS names, uniq(n) AS ns2 FROM a GROUP BY k
            SELECT k, s, count(*) AS c, max(n) AS most, count(DISTINCT n) AS ns FROM a GROUP BY ROLLUP (k, s)
            SELECT c, count(*) AS ks FROM (SELECT k, count(*) AS c FROM a GROUP BY k HAVING sum(n) > 50) GROUP BY c
            SELECT sum(n / 2) AS halves, sum(CAST(n AS DECIMAL(38, 0)) * 9223372036854775807) AS huge FROM p
            SELECT a.id, b.label FROM a JOIN b ON a.k = b.k
            SELECT a.id, b.label, b.m FROM a LEFT JOIN b ON a.k = b.k AND a.n > b.m
            SELECT a.s, b.label FROM a FULL JOIN b ON a.k = b.k AND a.n < 20
            SELECT p.n, b.label FROM p RIGHT JOIN b ON p.k IS NOT DISTINCT FROM nullif(b.k, 0)
            SELECT b.label, count(*) AS c, sum(a.n) AS total FROM p, b, a WHERE a.k = b.k AND a.n = p.n GROUP BY b.label
            SELECT x.k, y.k AS other FROM b x JOIN b y ON x.m < y.m
            SELECT x.id, y.id AS other, 100 DIV (x.n - y.n + 1) AS never_zero FROM a x JOIN a y ON x.id = y.id
            SELECT id FROM a WHERE k IN (SELECT k FROM b WHERE m > 30)
            SELECT k FROM b WHERE NOT EXISTS (SELECT 1 FROM a WHERE a.k = b.k AND a.n > b.m + 40)
            SELECT k, m FROM b WHERE m NOT IN (SELECT n FROM p WHERE k = 1)
            SELECT id, n IN (SELECT n FROM p WHERE p.k = a.k) AS found, n > ALL (SELECT m FROM b) AS above FROM a
            SELECT id FROM a WHERE n > (SELECT avg(m) FROM b)
            SELECT k, (SELECT count(*) FROM a WHERE a.k = b.k) AS c, (SELECT max(n) FROM p WHERE p.n < b.m) AS below FROM b
            SELECT id, (SELECT label FROM b WHERE b.k = a.k) AS label FROM a
            SELECT k, n FROM a UNION ALL SELECT k, n FROM p UNION ALL SELECT 1, 1
            SELECT n FROM a UNION SELECT m FROM b
            SELECT n FROM a EXCEPT SELECT n FROM p
            SELECT k, n FROM p INTERSECT ALL SELECT k, n FROM a
            SELECT k FROM a EXCEPT ALL SELECT k FROM p
            SELECT id, n FROM a ORDER BY n DESC, id LIMIT 5
            SELECT n FROM p ORDER BY n LIMIT 4 OFFSET 3
            SELECT k, id, row_number() OVER (PARTITION BY k ORDER BY n, id) AS place FROM a QUALIFY place <= 3
            SELECT k, n FROM p QUALIFY rank() OVER (PARTITION BY k ORDER BY n DESC) <= 2
            SELECT k, id FROM a QUALIFY dense_rank() OVER (PARTITION BY k ORDER BY n) = 2
            SELECT s, id FROM a QUALIFY row_number() OVER (PARTITION BY s ORDER BY id DESC) = 1
            SELECT id, sum(n) OVER w AS running, lag(s) OVER w AS previous, ntile(3) OVER w AS third FROM a WINDOW w AS (PARTITION BY k ORDER BY id)
            SELECT k, sum(n) AS total, rank() OVER (ORDER BY sum(n)) AS place FROM a GROUP BY k
            WITH t AS (SELECT k, sum(n) AS total FROM a GROUP BY k) SELECT x.k FROM t x JOIN t y ON x.total > y.total AND y.k = x.k + 1
            SELECT id, e FROM a, UNNEST([k, n]) AS u(e)
            SELECT [k, n % 2] AS pair, count(*) AS c, max((n, s)) AS best FROM a GROUP BY 1
            SELECT i, count(a.id) AS c FROM range(4) r(i) LEFT JOIN a ON a.k = i GROUP BY i
            SELECT k, max(n) AS most FROM v GROUP BY k
            SELECT p.k, p.n, x.id FROM p ASOF JOIN (SELECT k, n, max(id) AS id FROM a GROUP BY k, n) x ON p.k = x.k AND p.n >= x.n
            SELECT s, count(*) AS c, max(total) AS most FROM base GROUP BY s
            SELECT base.k, label, total FROM base LEFT JOIN b ON base.k = b.k ORDER BY total
            SELECT k, count(*) AS c, min(n) AS least FROM repeats GROUP BY k
            SELECT window_start, sum(n) AS total FROM TUMBLE((SELECT n, to_timestamp_ltz(id * 1000, 3) AS ts FROM a), DESCRIPTOR(ts), INTERVAL '1' MINUTE) GROUP BY window_start, window_end
            """
                    .lines()
                    .toList();
    private static final List<String> BENEATH =
            List.of(
                    "base AS SELECT k, s, sum(n) AS total FROM a GROUP BY k, s",
                    "repeats AS SELECT k, n % 3 AS n FROM p");

    @TempDir Path folder;
    private final Random random = new Random();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tarn.seeds", 2 * SHARES));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void afterEveryCommit(int seed) throws SQLException {
        random.setSeed(seed);
        List<String> queries =
                IntStream.range(0, QUERIES.size())
                        .filter(index -> index % SHARES == seed % SHARES)
                        .mapToObj(QUERIES::get)
                        .toList();
        try (var sql =
                new Sql(folder, SETTINGS.get((seed / SHARES + 2 * (seed % 2)) % SETTINGS.size()))) {
            sql.run(
                    "CREATE TABLE a (id INT, k INT, n INT, s VARCHAR, d DECIMAL(20, 2), PRIMARY KEY"
                            + " (id))",
                    "CREATE TABLE b (k INT, label VARCHAR, m INT, PRIMARY KEY (k))",
                    "CREATE TABLE p (k INT, n INT)",
                    "CREATE TABLE v (id INT, k INT, n INT, gone UInt8) ENGINE ="
                            + " ReplacingMergeTree(n, gone) PARTITION BY id % 2 ORDER BY id");
            for (int count = random.nextInt(4); count > 0; count--) {
                sql.run(change());
            }
            for (String view : BENEATH) {
                sql.run("CREATE MATERIALIZED VIEW " + view);
            }
            for (String query : queries) {
                sql.run(
                        "CREATE MATERIALIZED VIEW v%d AS %s"
                                .formatted(queries.indexOf(query), query));
            }
            List<String> history = new ArrayList<>();
            for (int commit = 0; commit < COMMITS; commit++) {
                history.addAll(commit(sql));
                for (String query : queries) {
                    assertThat(sql.lines("SELECT * FROM v" + queries.indexOf(query)))
                            .as("%s after %s", query, history)
                            .isEqualTo(sql.lines(query));
                }
                for (String view : BENEATH) {
                    assertThat(sql.lines("TABLE " + view.split(" AS ", 2)[0]))
                            .isEqualTo(sql.lines(view.split(" AS ", 2)[1]));
                }
            }
        }
    }

    @Test
    void whileOneGroupGrowsByLevelsAndShrinksAgain() throws SQLException {
        List<String> queries =
                List.of(
                        "SELECT k, min(n) AS least, max(n) AS greatest FROM a GROUP BY k",
                        "SELECT id, n FROM a ORDER BY n DESC, id LIMIT 10");
        try (var sql = new Sql(folder, "")) {
            sql.run("CREATE TABLE a (id INT, k INT, n INT, PRIMARY KEY (id))");
            for (String query : queries) {
                sql.run(
                        "CREATE MATERIALIZED VIEW v%d AS %s"
                                .formatted(queries.indexOf(query), query));
            }
            String insert =
                    "INSERT INTO a SELECT i, least(i %% 50, 1), i * 7919 %% 100003 FROM range(%d,"
                            + " %d) r(i)";
            for (String change :
                    List.of(
                            insert.formatted(0, 100),
                            insert.formatted(100, 3000),
                            insert.formatted(3000, 90_000),
                            "DELETE FROM a WHERE n > 99000 OR n < 1000",
                            "UPDATE a SET n = -id WHERE id IN (7, 2500, 80000)",
                            "DELETE FROM a WHERE id > 20",
                            insert.formatted(50, 20_000),
                            "DELETE FROM a WHERE k = 1",
                            insert.formatted(0, 300))) {
                sql.run(change);
                for (String query : queries) {
                    assertThat(sql.lines("TABLE v" + queries.indexOf(query)))
                            .as("%s after %s", query, change)
                            .isEqualTo(sql.lines(query));
                }
            }
        }
    }

    private List<String> commit(Sql sql) throws SQLException {
        List<String> statements =
                switch (random.nextInt(14)) {
                    case 0, 1 -> List.of("BEGIN", change(), change(), change(), "COMMIT");
                    case 2 -> List.of("BEGIN", change(), "ROLLBACK");
                    case 3 -> List.of("OPTIMIZE TABLE " + pick("a", "b", "p", "v"), change());
                    case 4 -> {
                        sql.reopen();
                        yield List.of(change());
                    }
                    case 5 -> {
                        // The other views have had the change by the time this one refuses it.
                        sql.run(
                                "CREATE MATERIALIZED VIEW guard AS SELECT 1 / (total - 7777) AS x"
                                        + " FROM base");
                        assertThatThrownBy(
                                        () -> sql.run("INSERT INTO a VALUES (1, 99, 7777, 'x', 1)"))
                                .hasMessageContaining("division by zero");
                        yield List.of("DROP VIEW guard");
                    }
                    default -> List.of(change());
                };
        sql.run(statements.toArray(String[]::new));
        return statements;
    }

    private String change() {
        int salt = random.nextInt(1000);
        String rows =
                "range(%d, %d) r(i)"
                        .formatted(
                                salt % 40,
                                salt % 40 + Integer.parseInt(pick("1", "1", "5", "30", "400")));
        String k = "nullif((i * 7 + %d) %% %s, 4)".formatted(salt, pick("2", "6"));
        String n = "nullif((i * 37 + %d) %% 101, 13)".formatted(salt);
        return switch (random.nextInt(16)) {
            case 0, 1, 2, 3 ->
                    "INSERT INTO a SELECT i, %s, %s, nullif(chr(97 + (i + %d) %% 4), 'd'), i / 4 FROM %s"
                            .formatted(k, n, salt, rows);
            case 4, 5 ->
                    "INSERT INTO b VALUES (%d, '%s', %s)"
                            .formatted(
                                    salt % 7,
                                    pick("x", "y", "z"),
                                    pick("NULL", "5", "37", "74", "99"));
            case 6, 7 -> "INSERT INTO p SELECT %s, %s FROM %s".formatted(k, pick(n, "5"), rows);
            case 8 ->
                    "UPDATE a SET %s WHERE id %% %s = 0"
                            .formatted(
                                    pick("n = (n + 50) % 101", "k = 1", "s = NULL", "d = d + 1"),
                                    pick("1", "3", "17"));
            case 9 ->
                    "DELETE FROM a WHERE "
                            + pick("n = (SELECT max(n) FROM a)", "id % 2 = 0", "k = 1", "id > 20");
            case 10 -> pick("DELETE FROM b WHERE k = " + salt % 7, "UPDATE b SET m = 100 - m");
            case 11 ->
                    pick(
                            "DELETE FROM p WHERE n < 30",
                            "UPDATE p SET k = k + 1 WHERE n % 5 = 0",
                            "INSERT OVERWRITE p SELECT k, n FROM a WHERE id < 9");
            case 12 -> "TRUNCATE TABLE " + pick("a", "b", "p", "v");
            case 13 -> pick("DELETE FROM v WHERE k = 1", "UPDATE v SET k = 3 WHERE id < 9");
            default ->
                    "INSERT INTO v SELECT i, %s, (i + %d) %% 50, (i + %d) %% 5 DIV 4 FROM %s"
                            .formatted(k, salt, salt, rows);
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
