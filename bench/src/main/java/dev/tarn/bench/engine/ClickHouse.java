package dev.tarn.bench.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;

/// Embedded ClickHouse, from the npm package `chdb`.
///
/// @param installation the folder that holds the package's `node_modules`
public record ClickHouse(Path installation) implements Engine {
    private static final String VERSION = "3.4.0";

    /// Joins, groups and set operations follow the standard. The last two make a plain `CREATE
    /// TABLE` a table on disk, as it is in the other engines.
    private static final String SETTINGS =
            """
            SET max_threads = %1$d, max_insert_threads = %1$d,
                use_query_cache = 0, use_query_condition_cache = 0,
                join_use_nulls = 1, group_by_use_nulls = 1,
                union_default_mode = 'DISTINCT', intersect_default_mode = 'DISTINCT', except_default_mode = 'DISTINCT',
                max_memory_usage = 8000000000, input_format_csv_trim_whitespaces = 0,
                output_format_json_quote_64bit_integers = 0, output_format_json_quote_denormals = 1,
                default_table_engine = 'MergeTree', create_table_empty_primary_key_by_default = 1
            """
                    .formatted(THREADS);

    /// Installs the package under `home`, unless an earlier run did.
    public static ClickHouse installedUnder(Path home) throws IOException, InterruptedException {
        Path folder = home.resolve("chdb-" + VERSION).toAbsolutePath();
        Path installedMark = folder.resolve("installed");
        if (!Files.exists(installedMark)) {
            System.err.println("Installing chdb into " + Files.createDirectories(folder));
            Process npm =
                    new ProcessBuilder(
                                    "npm",
                                    "install",
                                    "--prefix",
                                    folder.toString(),
                                    "--ignore-scripts",
                                    "--no-audit",
                                    "--no-fund",
                                    "chdb@" + VERSION)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start();
            if (npm.waitFor() != 0) {
                throw new IOException("npm could not install chdb " + VERSION);
            }
            Files.createFile(installedMark);
        }
        return new ClickHouse(folder);
    }

    @Override
    public String name() {
        return "ClickHouse";
    }

    @Override
    public Session open(Path folder) throws SQLException {
        Session session = NodeSession.start(installation, folder);
        try {
            session.run(SETTINGS);
            return session;
        } catch (SQLException failure) {
            try (session) {
                throw failure;
            }
        }
    }

    @Override
    public String copy(String table, Path file) {
        return "INSERT INTO %s SELECT * FROM file(%s, CSV) SETTINGS format_csv_delimiter = '|'"
                .formatted(table, quoted(file));
    }

    @Override
    public String parquet(Path file) {
        return "file(%s, Parquet)".formatted(quoted(file));
    }

    @Override
    public String numbers(long count) {
        return "(SELECT toInt64(number) AS i FROM numbers(%d)) t".formatted(count);
    }

    @Override
    public String nullable(String type) {
        return "Nullable(%s)".formatted(type);
    }

    @Override
    public Optional<String> analyze(String table) {
        return Optional.empty();
    }

    private static String quoted(Path file) {
        return "'%s'"
                .formatted(
                        file.toAbsolutePath().toString().replace("\\", "\\\\").replace("'", "''"));
    }
}
