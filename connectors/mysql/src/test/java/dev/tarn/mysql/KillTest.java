package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// Writers move money about while Tarn is killed again and again, and the server once. The property
/// `tarn.kills` says how often.
class KillTest extends MirrorFixture {
    static final String BRANCHES =
            "SELECT branch, count(*) AS n, sum(balance) AS total, max(balance) AS most FROM"
                    + " %saccounts GROUP BY branch";

    private static final int KILLS = Integer.getInteger("tarn.kills", 3);
    private static final int ACCOUNTS = 200;

    private final AtomicBoolean isWriting = new AtomicBoolean(true);

    @BeforeEach
    void makeTables() throws SQLException {
        source.run(
                "CREATE TABLE accounts (id INT KEY, branch INT, balance BIGINT)",
                "CREATE TABLE moves (id BIGINT AUTO_INCREMENT KEY, amount INT)",
                IntStream.range(0, ACCOUNTS)
                        .mapToObj(id -> "(%d, %d, 0)".formatted(id, id % 7))
                        .collect(Collectors.joining(", ", "INSERT INTO accounts VALUES ", "")));
    }

    @Test
    void mirrorAndViewEndEqualToTheSource() throws Exception {
        tarn.close();
        var random = new SplittableRandom(1);
        whileWriting(() -> {
            for (int kill = 0; kill < KILLS; kill++) {
                Process child = launch();
                try (var sums = child.inputReader()) {
                    awaitNewMoves(sums);
                    if (kill == KILLS / 2) {
                        server.crashAndRestart();
                        awaitNewMoves(sums);
                    }
                    for (int left = random.nextInt(20); left > 0; left--) {
                        lastMove(sums);
                    }
                    child.destroyForcibly();
                } finally {
                    child.destroyForcibly().waitFor();
                }
            }
            return null;
        });
        source = server.connect(database);
        reopen();

        awaitEqual("moves");
        awaitEqual("accounts");
        tarn.await("SELECT * FROM branches", source.rows(BRANCHES.formatted("")));
        assertAllEqual();
    }

    @Test
    void copiesAndChecksAreRightDuringWrites() throws Exception {
        whileWriting(() -> {
            startMirror();
            for (int round = 0; round < 3; round++) {
                tarn.run("REFRESH TABLE d.accounts");
                assertThat(tarn.value("SELECT sum(balance) FROM d.accounts")).isEqualTo("0");
                assertAllEqual();
            }
            return null;
        });
        awaitEqual("accounts");
    }

    /// Waits until the child shows a move that had not been made yet.
    private void awaitNewMoves(BufferedReader sums) throws Exception {
        long made;
        try (Sql now = server.connect(database)) {
            made = Long.parseLong(now.value("SELECT coalesce(max(id), 0) FROM moves"));
        }
        while (lastMove(sums) <= made) {
            // Each line is checked as it is read.
        }
    }

    private static long lastMove(BufferedReader sums) throws IOException {
        String line = sums.readLine();
        assertThat(line).startsWith("0 | ");
        return Long.parseLong(line.substring("0 | ".length()).replace("NULL", "0"));
    }

    private void whileWriting(Callable<?> work) throws Exception {
        List<Thread> writers =
                IntStream.range(0, 2)
                        .mapToObj(seed -> Thread.ofPlatform().start(() -> write(seed)))
                        .toList();
        try {
            work.call();
        } finally {
            isWriting.set(false);
            for (Thread writer : writers) {
                writer.join();
            }
        }
    }

    private void write(int seed) {
        var random = new SplittableRandom(seed);
        while (isWriting.get()) {
            try (Sql writer = server.connect(database)) {
                while (isWriting.get()) {
                    int amount = random.nextInt(100);
                    String change =
                            "UPDATE accounts SET balance = balance + %d, branch = %d WHERE id = %d";
                    writer.run(
                            "BEGIN",
                            change.formatted(amount, random.nextInt(7), random.nextInt(ACCOUNTS)),
                            "INSERT INTO moves (amount) VALUES (" + amount + ")",
                            change.formatted(-amount, random.nextInt(7), random.nextInt(ACCOUNTS)),
                            "DELETE FROM moves WHERE id = last_insert_id() - " + (amount + 1),
                            amount < 5 ? "ROLLBACK" : "COMMIT");

                    LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
                }
            } catch (SQLException _) {
                // It has met a deadlock, or the server is down.
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
        }
    }

    private Process launch() throws IOException {
        var child =
                new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        MirrorProcess.class.getName(),
                        folder.toString(),
                        server.mirror(database));

        // Anything else that it prints is taken for a wrong sum.
        return child.redirectErrorStream(true).start();
    }
}
