package dev.tarn.bench.engine;

import dev.tarn.jdbc.TarnDriver;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/// A database that a suite runs on.
public interface Engine {
    int THREADS = 2;

    String name();

    /// Opens the database in `folder` on [#THREADS] threads.
    Session open(Path folder) throws SQLException;

    /// The statement that loads a file of fields with `|` between them.
    default String copy(String table, Path file) {
        String path = file.toAbsolutePath().toString().replace("'", "''");
        return "COPY %s FROM '%s' (FORMAT csv, DELIMITER '|', HEADER false)".formatted(table, path);
    }

    /// What stands after FROM to read a Parquet file.
    default String parquet(Path file) {
        return "read_parquet('%s')".formatted(file.toAbsolutePath().toString().replace("'", "''"));
    }

    /// What stands after FROM for the numbers below `count`, as the BIGINT column `i`.
    default String numbers(long count) {
        return "range(%d) t(i)".formatted(count);
    }

    /// The type of a column that may hold NULL.
    default String nullable(String type) {
        return type;
    }

    /// The statement that gathers statistics on all of a table's columns, if there is one.
    default Optional<String> analyze(String table) {
        return Optional.of("ANALYZE " + table);
    }

    record Tarn() implements Engine {
        @Override
        public String name() {
            return "Tarn";
        }

        @Override
        public Session open(Path folder) throws SQLException {
            return new JdbcSession(connect(folder));
        }

        @Override
        public Optional<String> analyze(String table) {
            return Optional.of(
                    "ANALYZE TABLE %s COMPUTE STATISTICS FOR ALL COLUMNS".formatted(table));
        }

        /// Avoids `DriverManager`, which would load every peer's driver into the measured memory.
        public Connection connect(Path folder) throws SQLException {
            String url = "jdbc:tarn:" + folder + "?threads=" + THREADS;
            return Objects.requireNonNull(new TarnDriver().connect(url, new Properties()));
        }
    }

    record DuckDb() implements Engine {
        @Override
        public String name() {
            return "DuckDB";
        }

        @Override
        public Session open(Path folder) throws SQLException {
            return new JdbcSession(DriverManager.getConnection(url(folder)));
        }

        public static String url(Path folder) {
            return "jdbc:duckdb:" + folder.resolve("bench.duckdb") + ";threads=" + THREADS;
        }
    }
}
