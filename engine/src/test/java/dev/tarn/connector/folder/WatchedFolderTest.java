package dev.tarn.connector.folder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Stored jobs that watch one folder.
class WatchedFolderTest {
    private static final String KEPT = "SELECT n FROM kept ORDER BY n";

    @TempDir Path root;
    private JobRig rig;

    @BeforeEach
    void open() {
        rig = new JobRig(root);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private String watched(String format) {
        return rig.folder("in", format, "source.monitor-interval", "10 ms");
    }

    private void startCopying() {
        rig.run(
                "CREATE TABLE source (n INT) " + watched("csv"),
                "CREATE TABLE kept (n INT)",
                "CREATE JOB copying AS INSERT INTO kept SELECT n FROM source");
    }

    @Test
    void eachFileIsReadOnceAcrossAStop() {
        rig.run(
                "CREATE TABLE source (n INT, p INT, f VARCHAR METADATA FROM 'file.name' VIRTUAL)"
                        + " PARTITIONED BY (p) "
                        + watched("csv"),
                "CREATE TABLE kept (n INT, p INT, f VARCHAR)",
                "CREATE JOB copying AS INSERT INTO kept SELECT n, p, f FROM source");
        rig.awaitRows("SELECT state FROM system.jobs", "running");
        rig.put("in/p=1/.hidden", "98\n");
        rig.put("in/p=1/_temporary/a", "99\n");
        rig.put("in/p=1/a", "1\n");
        rig.awaitRows(KEPT, "1");
        rig.run("STOP JOB copying");
        rig.put("in/p=2/a", "2\n");
        rig.put("in/p=1/b", "3\n");
        rig.run("START JOB copying");
        rig.awaitRows("SELECT * FROM kept ORDER BY n", "1 | 1 | a", "2 | 2 | a", "3 | 1 | b");
        rig.awaitRows("SELECT restarts, lag_ms FROM system.jobs", "0 | 0");
    }

    @Test
    void theOldestFileComesFirst() {
        rig.put("in/c", "1\n");
        rig.put("in/a", "2\n");
        rig.put("in/b", "3\n");
        rig.run("CREATE TABLE source (n INT) " + watched("csv"));
        assertThat(rig.rows("SELECT n FROM source LIMIT 3")).containsExactly("1", "2", "3");
    }

    @Test
    void aFileMayBeTouchedOrGrowOrGoButNotChange() throws IOException {
        startCopying();
        rig.put("in/a", "1\n");
        rig.put("in/b", "2\n");
        rig.awaitRows(KEPT, "1", "2");
        rig.put("in/a", "1\n");
        Files.delete(root.resolve("in/b"));
        rig.put("in/c", "3\n");
        rig.awaitRows(KEPT, "1", "2", "3");
        rig.put("in/a", "1\n4\n");
        rig.put("in/b", "5\n");
        rig.awaitRows(KEPT, "1", "2", "3", "4", "5");
        rig.put("in/c", "6\n");
        rig.awaitError("c' has changed since the job read 1 of its rows");
        Files.move(root.resolve("in/c"), root.resolve("in/d"));
        rig.awaitRows(KEPT, "1", "2", "3", "4", "5", "6");
    }

    @Test
    void aLineThatWasReadCutShortIsAnError() {
        startCopying();
        rig.put("in/a", "1\n2");
        rig.awaitRows(KEPT, "1", "2");
        rig.put("in/a", "1\n23\n");
        rig.awaitError("a' has changed");
    }

    @Test
    void aFileThatIsBeingCopiedWaits() {
        rig.put("in/a", "1\n");
        // It counts as fresh when the job first sees it, however long that takes.
        JobRig.put(root.resolve("in/b"), "2\n3", Instant.now().plusSeconds(3600));
        startCopying();
        rig.awaitRows(KEPT, "1");
        rig.put("in/b", "2\n34\n");
        rig.awaitRows(KEPT, "1", "2", "34");
    }

    @Test
    void aBadLineStopsTheJobUntilItIsMended() {
        startCopying();
        rig.put("in/a", "1\ntwo\n");
        rig.awaitError("a', line 2");
        rig.put("in/a", "1\n2\n");
        rig.awaitRows(KEPT, "1", "2");
    }

    @Test
    void rejectsAreKeptOnceWhenTheirFileGrows() {
        rig.run(
                "CREATE TABLE source (n INT) "
                        + rig.folder(
                                "in",
                                "csv",
                                "source.monitor-interval",
                                "10 ms",
                                "rejects-table",
                                "bad"),
                "CREATE TABLE kept (n INT)",
                "CREATE JOB copying AS INSERT INTO kept SELECT n FROM source");
        rig.put("in/a", "1\ntwo\n");
        rig.awaitRows(KEPT, "1");
        rig.put("in/a", "1\ntwo\n3,3\n4\n");
        rig.awaitRows(KEPT, "1", "4");
        rig.awaitRows("SELECT CAST(message AS VARCHAR) FROM bad ORDER BY position", "two", "3,3");
    }

    @Test
    void successFilesFollowTheWatermarkAcrossAStop() {
        rig.run(
                "SET 'execution.checkpointing.interval' = '10 ms'",
                "CREATE TABLE source (ts TIMESTAMP(3), h VARCHAR, WATERMARK FOR ts AS ts) "
                        + watched("csv"),
                "CREATE TABLE hourly (h VARCHAR, n INT) PARTITIONED BY (h) "
                        + rig.folder(
                                "out",
                                "json",
                                "sink.partition-commit.policy.kind",
                                "success-file",
                                "sink.partition-commit.trigger",
                                "partition-time",
                                "sink.partition-commit.delay",
                                "1 h",
                                "partition.time-extractor.timestamp-pattern",
                                "2024-05-01 $h:00:00"),
                "CREATE JOB copying AS INSERT INTO hourly SELECT h, 1 FROM source");
        rig.put("in/a", "2024-05-01 09:59:00,09\n");
        rig.awaitRows("SELECT h FROM hourly", "09");
        rig.run("STOP JOB copying");
        assertThat(root.resolve("out/h=09/_SUCCESS")).doesNotExist();
        rig.put("in/b", "2024-05-01 10:01:00,10\n");
        rig.run("START JOB copying");
        JobRig.await(() -> Files.exists(root.resolve("out/h=09/_SUCCESS")));
        assertThat(root.resolve("out/h=09/_SUCCESS")).isEmptyFile();
        assertThat(root.resolve("out/h=10")).isNotEmptyDirectory();
        assertThat(root.resolve("out/h=10/_SUCCESS")).doesNotExist();
    }

    @Test
    void aStreamStaysOutOfTheDatabasesFolder() {
        rig.run(
                "CREATE TABLE source (n INT) " + watched("csv"),
                "CREATE TABLE inside (n INT) " + rig.folder("database/parts", "csv"));
        assertThatThrownBy(() ->
                        rig.run("CREATE JOB copying AS INSERT INTO inside SELECT n FROM source"))
                .hasMessageContaining("inside the database's folder");
    }
}
