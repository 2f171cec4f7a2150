package dev.tarn.connector.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Database;
import dev.tarn.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// Kills a real process, again and again, whose job copies one folder to another.
class KilledJobTest {
    private static final int KILLED = 128 + 9;
    private static final int ROUNDS = 3;
    private static final int ROWS_PER_FILE = 50;

    @TempDir Path root;
    private int fileCount;

    /// Opening the database starts its job.
    static final class Host {
        private Host() {}

        public static void main(String[] arguments) throws IOException {
            try (Database _ = Database.open(Path.of(arguments[0]))) {
                System.in.readAllBytes();
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void eachLineEndsAsOneRowOrOneReject() throws Exception {
        try (var rig = new JobRig(root)) {
            rig.run(
                    "SET 'execution.checkpointing.interval' = '1 ms'",
                    "CREATE TABLE source (n INT) "
                            + rig.folder(
                                    "in",
                                    "csv",
                                    "source.monitor-interval",
                                    "10 ms",
                                    "rejects-table",
                                    "bad"),
                    "CREATE TABLE copied (n INT, p INT) PARTITIONED BY (p) "
                            + rig.folder("out", "csv"),
                    "CREATE JOB copying AS INSERT INTO copied SELECT n, n % 3 FROM source");
            rig.awaitRows("SELECT state FROM system.jobs", "running");
        }
        var random = new Random(1);
        for (int round = 0; round < ROUNDS; round++) {
            feedAndKill(2 + random.nextInt(4));
        }
        Files.writeString(root.resolve("out/.tarn-another-job.part"), "0\n");
        try (var rig = new JobRig(root)) {
            int total = fileCount * ROWS_PER_FILE;
            rig.awaitRows("SELECT rows_written FROM system.jobs", Integer.toString(total));
            rig.awaitRows(
                    "SELECT count(*), count(DISTINCT position) FROM bad",
                    "%d | %<d".formatted(fileCount));
            assertThat(
                            rig.rows(
                                    "SELECT count(*), count(DISTINCT n), max(n) FROM copied WHERE p"
                                            + " = n % 3"))
                    .containsExactly("%d | %<d | %<d".formatted(total));
            assertThat(rig.hiddenFiles("out")).containsExactly(".tarn-another-job.part");
        }
    }

    /// Adds files all the while, so that the job is at work when it dies.
    private void feedAndKill(int commitCount) throws Exception {
        long wanted = visibleFiles() + commitCount;
        Process process =
                ChildJvm.start(Host.class, root.resolve("database"), root.resolve("errors"));
        try {
            JobRig.await(() -> {
                addFile();
                return visibleFiles() >= wanted || !process.isAlive();
            });
        } finally {
            process.toHandle().destroyForcibly();
        }
        assertThat(process.waitFor())
                .as(Files.readString(root.resolve("errors")))
                .isEqualTo(KILLED);
        assertThat(visibleFiles()).isGreaterThanOrEqualTo(wanted);
    }

    private void addFile() {
        String lines =
                IntStream.rangeClosed(1, ROWS_PER_FILE)
                        .mapToObj(row -> fileCount * ROWS_PER_FILE + row + "\n")
                        .collect(Collectors.joining());
        JobRig.put(
                root.resolve("in/" + fileCount),
                "bad\n" + lines,
                Instant.EPOCH.plusSeconds(fileCount));
        fileCount++;
    }

    private long visibleFiles() {
        return Stream.ofNullable(root.resolve("out/p=0").toFile().list())
                .flatMap(Arrays::stream)
                .filter(name -> !name.startsWith("."))
                .count();
    }
}
