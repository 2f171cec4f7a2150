package dev.tarn.mysql.cdc;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.connector.option.Options;
import dev.tarn.error.SqlError;
import dev.tarn.mysql.wire.Login;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The options of a `mysql-cdc` table.
///
/// @param zone in which a TIMESTAMP of MySQL's is read as a wall clock
record CdcOptions(Login login, Startup startup, Pattern databases, Pattern tables, ZoneId zone) {
    enum Startup {
        INITIAL,
        LATEST_OFFSET,
        SNAPSHOT
    }

    static CdcOptions of(Relation.ConnectorTable table) {
        Options options = Connectors.optionsOf(table);
        var login =
                new Login(
                        required(options, "hostname"),
                        options.integer("port", 1, Login.GREATEST_PORT)
                                .map(Long::intValue)
                                .orElse(Login.DEFAULT_PORT),
                        required(options, "username"),
                        required(options, "password"));
        ZoneId zone =
                options.parsed(
                                "server-time-zone",
                                "a time zone such as Asia/Shanghai",
                                CdcOptions::zone)
                        .orElse(table.definition().semantics().timeZone());
        var all =
                new CdcOptions(
                        login,
                        startup(options),
                        pattern(options, "database-name"),
                        pattern(options, "table-name"),
                        zone);
        // These tune how Flink reads, and change no row.
        options.ignore(
                "server-id",
                "connect.timeout",
                "connect.max-retries",
                "connection.pool.size",
                "heartbeat.interval",
                "scan.snapshot.fetch.size",
                "scan.incremental.snapshot.enabled",
                "scan.incremental.snapshot.chunk.size",
                "scan.incremental.snapshot.chunk.key-column",
                "scan.incremental.close-idle-reader.enabled",
                "chunk-meta.group.size",
                "chunk-key.even-distribution.factor.lower-bound",
                "chunk-key.even-distribution.factor.upper-bound");
        options.refuseOthers();
        return all;
    }

    private static Startup startup(Options options) {
        String mode = options.text("scan.startup.mode").orElse("initial").toLowerCase(Locale.ROOT);
        return switch (mode) {
            case "initial" -> Startup.INITIAL;
            case "latest-offset" -> Startup.LATEST_OFFSET;
            case "snapshot" -> Startup.SNAPSHOT;
            case "earliest-offset", "specific-offset", "timestamp" ->
                    throw SqlError.unsupported("the scan.startup.mode '" + mode + "' of mysql-cdc");
            default ->
                    throw options.invalid(
                            "scan.startup.mode", "initial, latest-offset or snapshot");
        };
    }

    private static String required(Options options, String name) {
        return options.text(name).orElseThrow(() -> options.missing(name));
    }

    private static Pattern pattern(Options options, String name) {
        return options.parsed(name, "a name or a regular expression", Pattern::compile)
                .orElseThrow(() -> options.missing(name));
    }

    private static @Nullable ZoneId zone(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException _) {
            return null;
        }
    }
}
