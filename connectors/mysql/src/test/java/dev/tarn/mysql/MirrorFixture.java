package dev.tarn.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/// A new database on the server and a new one in Tarn, for each test.
@ExtendWith(WithServer.class)
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class MirrorFixture {
    @TempDir Path folder;
    PrivateServer server;
    String database;
    Sql source;
    Sql tarn;

    @BeforeEach
    void open(PrivateServer shared) throws SQLException {
        server = shared;
        database = folder.getFileName().toString().replace('-', '_');
        source = server.create(database);
        tarn = new Sql("jdbc:tarn:" + folder);
    }

    @AfterEach
    void close() throws SQLException {
        tarn.close();
        source.close();
    }

    void startMirror() throws SQLException {
        tarn.run(server.mirror(database));
    }

    void reopen() throws SQLException {
        tarn.close();
        tarn = new Sql("jdbc:tarn:" + folder);
    }

    /// Waits until the mirror's table has the source's rows.
    void awaitEqual(String table) throws Exception {
        tarn.await("SELECT * FROM d." + table, source.rows("SELECT * FROM " + table));
    }

    void awaitPause(String table, String reason) throws Exception {
        tarn.await(
                "SELECT state FROM system.mirrored_tables WHERE name = '%s' AND reason LIKE '%%%s%%'"
                        .formatted(table, reason),
                "paused");
    }

    void assertAllEqual() throws SQLException {
        assertThat(tarn.rows("CHECK DATABASE d"))
                .isNotEmpty()
                .allMatch(row -> row.contains("| ok |"));
    }
}
