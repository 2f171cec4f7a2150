package dev.tarn.mysql;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/// Measures how long a commit in MariaDB takes to show in a materialized view of its mirror.
///
/// One writer commits 1,000 single-row updates a second to a table of 100,000 rows, and each adds 1
/// to a sum. A reader asks a grouped view for that sum again and again. A change's latency runs
/// from just before it is sent until a query that has it returns.
final class MirrorLatency {
    private static final int CHANGES_PER_SECOND = 1000;
    private static final int ROWS = 100_000;
    private static final int WARM_UP_SECONDS = 20;
    private static final Duration BETWEEN_QUERIES = Duration.ofMillis(2);

    private MirrorLatency() {}

    /// Takes the seconds to measure for, or else measures for 60.
    static void main(String[] arguments) throws Exception {
        int seconds = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 60;
        System.setProperty("mariadb.logging.disable", "true");
        try (var server = new PrivateServer(PrivateServer.program().orElseThrow());
                Sql source = server.create("shop");
                var tarn = new Sql("jdbc:tarn:" + server.folder().resolve("tarn"))) {
            source.run(
                    "CREATE TABLE t (id INT PRIMARY KEY, k INT, n BIGINT)",
                    "INSERT INTO t SELECT seq, seq % 100, 0 FROM seq_1_to_" + ROWS);
            tarn.run(
                    server.mirror("shop"),
                    "CREATE MATERIALIZED VIEW v AS SELECT k, sum(n) AS total FROM d.t GROUP BY k");
            long[] sent = new long[(WARM_UP_SECONDS + seconds) * CHANGES_PER_SECOND];
            long[] seen = new long[sent.length];
            var writer = new FutureTask<>(() -> write(source, sent));
            Thread.ofPlatform().start(writer);
            for (int count = 0; count < seen.length; ) {
                int total = Integer.parseInt(tarn.value("SELECT sum(total) FROM v"));
                Arrays.fill(seen, count, total, System.nanoTime());
                count = total;
                if (writer.isDone()) {
                    writer.get();
                }
                Thread.sleep(BETWEEN_QUERIES);
            }
            report(writer.get(), seen);
        }
    }

    private static long[] write(Sql source, long[] sent) throws SQLException {
        var random = new SplittableRandom(1);
        long start = System.nanoTime();
        for (int change = 0; change < sent.length; change++) {
            long due = start + TimeUnit.SECONDS.toNanos(change) / CHANGES_PER_SECOND;
            LockSupport.parkNanos(due - System.nanoTime());
            sent[change] = System.nanoTime();
            source.run("UPDATE t SET n = n + 1 WHERE id = " + random.nextInt(1, ROWS + 1));
        }
        return sent;
    }

    private static void report(long[] sent, long[] seen) {
        int first = WARM_UP_SECONDS * CHANGES_PER_SECOND;
        double[] millis =
                IntStream.range(first, sent.length)
                        .mapToDouble(change -> (seen[change] - sent[change]) / 1e6)
                        .sorted()
                        .toArray();
        System.out.printf(
                Locale.ROOT,
                "%d changes at %.0f a second: median %.0f ms, 99th percentile %.0f ms, longest %.0f"
                        + " ms%n",
                millis.length,
                millis.length * 1e9 / (sent[sent.length - 1] - sent[first]),
                millis[millis.length / 2],
                millis[millis.length * 99 / 100],
                millis[millis.length - 1]);
    }
}
