package dev.tarn.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsInTransactionsTest {
    @TempDir Path folder;

    @Test
    void aTransactionSeesItsOwnChangesInAViewAndNobodyElseDoes() throws SQLException {
        try (var first = new Sql(folder, "");
                var second = new Sql(folder, "")) {
            first.run(
                    "CREATE TABLE t (n INT)",
                    "CREATE MATERIALIZED VIEW v AS SELECT sum(n) AS total FROM t",
                    "BEGIN",
                    "INSERT INTO t VALUES (1)");
            second.run("INSERT INTO t VALUES (10)");

            assertThat(first.lines("TABLE v")).containsExactly("1");
            assertThat(second.lines("TABLE v")).containsExactly("10");
            assertThatThrownBy(() -> first.run("CREATE MATERIALIZED VIEW w AS TABLE t"))
                    .hasMessageContaining("inside a transaction");
            first.run("COMMIT");
            assertThat(second.lines("TABLE v")).containsExactly("11");
        }
    }

    @Test
    void aViewThatIsMadeAndReplacedDuringWritesNeverDiffersFromItsQuery() throws SQLException {
        try (var reader = new Sql(folder, "");
                var writer = new Sql(folder, "")) {
            reader.run(
                    "CREATE TABLE t (id INT, n INT, PRIMARY KEY (id))",
                    "INSERT INTO t SELECT i, i FROM range(20000) r(i)");
            var isDone = new AtomicBoolean();
            CompletableFuture<Void> writes =
                    CompletableFuture.runAsync(() -> {
                        try {
                            for (int round = 0; !isDone.get(); round++) {
                                writer.run(
                                        "INSERT INTO t VALUES (%d, %d)"
                                                .formatted(round * 7919 % 30_000, round));
                            }
                        } catch (SQLException failure) {
                            throw new AssertionError(failure);
                        }
                    });
            try {
                for (int round = 0; round < 6; round++) {
                    reader.run(
                            "CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT sum(n) AS total,"
                                    + " max(n) AS most FROM t");
                    assertThat(
                                    reader.lines(
                                            "SELECT (total, most) = (SELECT (sum(n), max(n)) FROM"
                                                    + " t) FROM v"))
                            .isEqualTo(List.of("true"));
                }
            } finally {
                isDone.set(true);
                writes.join();
            }
        }
    }
}
