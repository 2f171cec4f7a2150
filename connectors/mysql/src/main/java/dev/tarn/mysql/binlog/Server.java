package dev.tarn.mysql.binlog;

import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.mysql.wire.Connection;
import dev.tarn.mysql.wire.Login;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/// A connection for queries, and what it tells of its server.
public final class Server implements AutoCloseable {
    private static final String SESSION =
            """
            SET NAMES utf8mb4, character_set_results = NULL, time_zone = '+00:00', sql_mode = '',
                sql_quote_show_create = 1, sql_select_limit = 18446744073709551615, autocommit = 1,
                net_write_timeout = 86400, wait_timeout = 86400, lock_wait_timeout = 60\
            """;

    /// A setting, the value that it must have, and what is wrong otherwise.
    private record Need(String name, String value, String cure) {}

    private static final List<Need> NEEDS =
            List.of(
                    new Need("log_bin", "ON", "start the server with --log-bin and a --server-id"),
                    Server.setting("binlog_format", "ROW"),
                    Server.setting("binlog_row_image", "FULL"),
                    Server.setting("binlog_row_value_options", ""),
                    Server.setting("binlog_transaction_compression", "OFF"),
                    Server.setting("log_bin_compress", "OFF"));

    private static final Duration PAUSE = Duration.ofMillis(2);
    private static final Duration LONGEST_COMMIT = Duration.ofSeconds(1);

    private final Connection connection;
    private final Map<String, String> settings = new HashMap<>();

    public Server(Login login, Cancellation cancellation) {
        connection = new Connection(login, cancellation);
        try {
            connection.query(SESSION);
            connection
                    .query("SHOW GLOBAL VARIABLES")
                    .forEach(row -> settings.put(row.get(0), row.get(1)));
            connection.query(
                    isMariaDb() ? "SET max_statement_time = 0" : "SET max_execution_time = 0");
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    public Connection connection() {
        return connection;
    }

    public boolean isMariaDb() {
        return version().contains("MariaDB");
    }

    /// Whether the names of databases and tables mean the same in any case.
    public boolean ignoresCase() {
        return !settings.getOrDefault("lower_case_table_names", "0").equals("0");
    }

    boolean addsChecksums() {
        return !settings.getOrDefault("binlog_checksum", "NONE").equals("NONE");
    }

    /// Refuses a server whose log does not have every changed row whole.
    public void checkSettings() {
        for (Need need : NEEDS) {
            String value = settings.getOrDefault(need.name(), need.value());
            if (!value.equalsIgnoreCase(need.value())) {
                throw SqlError.of(
                                ErrorCode.INVALID_ARGUMENT,
                                "the server's %s is '%s', and must be '%s'",
                                need.name(),
                                value,
                                need.value())
                        .withHint(need.cure());
            }
        }
    }

    /// Refuses a database that the server leaves out of its log.
    public void checkLogged(String database) {
        List<String> status = logStatus();
        List<String> only = List.of(status.get(2).split(","));
        if (status.get(2).isEmpty()
                ? List.of(status.get(3).split(",")).contains(database)
                : !only.contains(database)) {
            throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "the server leaves the database %s out of its binlog",
                            database)
                    .withHint("change its binlog-do-db or binlog-ignore-db");
        }
    }

    public Position endOfLog() {
        List<String> status = logStatus();
        return new Position(status.get(0), Long.parseLong(status.get(1)));
    }

    /// Starts a transaction that sees one moment and takes no lock on rows. That moment is no
    /// earlier than the position which it gives, and in MariaDB it is just that.
    public Position startSnapshot() {
        Optional<Position> seen = isMariaDb() ? Optional.empty() : Optional.of(committedEnd());
        connection.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        connection.query("START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
        return seen.orElseGet(() -> {
            Map<String, String> status = new HashMap<>();
            connection
                    .query("SHOW STATUS LIKE 'binlog_snapshot_%'")
                    .forEach(row -> status.put(row.get(0).toLowerCase(Locale.ROOT), row.get(1)));
            return Position.parse(
                    status.get("binlog_snapshot_file")
                            + ":"
                            + status.get("binlog_snapshot_position"));
        });
    }

    @Override
    public void close() {
        connection.close();
    }

    /// MySQL logs a transaction before others can see it. Those that are logged by now are seen
    /// once no commit is under way, or, on a server where one always is, once commits have flowed
    /// for a while.
    private Position committedEnd() {
        Position end = endOfLog();
        Position sample = end;
        long sampleNanos = System.nanoTime();
        boolean hasWaited = false;
        while (isCommitting()) {
            LockSupport.parkNanos(PAUSE.toNanos());
            if (System.nanoTime() - sampleNanos > LONGEST_COMMIT.toNanos()) {
                Position latest = endOfLog();
                if (hasWaited && sample.isBefore(latest)) {
                    break;
                }
                hasWaited = true;
                sample = latest;
                sampleNanos = System.nanoTime();
            }
        }
        return end;
    }

    private boolean isCommitting() {
        return !connection.query("SELECT @@global.gtid_owned").getFirst().getFirst().isEmpty()
                || connection
                        .query("SHOW GLOBAL STATUS LIKE 'Ongoing_anonymous_transaction_count'")
                        .stream()
                        .anyMatch(row -> !row.get(1).equals("0"));
    }

    private List<String> logStatus() {
        boolean isOld = isMariaDb() || version().matches("(5|8\\.[01])\\..*");
        List<List<String>> rows =
                connection.query(isOld ? "SHOW MASTER STATUS" : "SHOW BINARY LOG STATUS");
        if (rows.isEmpty()) {
            checkSettings();
        }
        return rows.getFirst();
    }

    private String version() {
        return settings.getOrDefault("version", "");
    }

    private static Need setting(String name, String value) {
        return new Need(
                name,
                value,
                "SET GLOBAL %s = '%s', and put that in the server's configuration"
                        .formatted(name, value));
    }
}
