package dev.tarn.storage.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Database;
import dev.tarn.storage.disk.LocalDisk;
import dev.tarn.storage.rig.Client;
import dev.tarn.storage.rig.Folders;
import dev.tarn.storage.rig.Rig;
import dev.tarn.testing.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.LongToIntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// Kills real [Writers], again and again on one folder.
class KillTest {
    private static final int KILLED = 128 + 9;

    @TempDir Path root;

    /// The last turn of each writer that is known to be durable.
    private final long[] turns = new long[Writers.COUNT];

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void everyAcknowledgedTransactionIsThereAndNoneInPart() throws Exception {
        Path folder = root.resolve("database");
        try (Database database = Database.open(folder)) {
            Writers.TABLES.forEach(new Client(database)::run);
        }
        var random = new Random(1);
        for (int round = 0; round < 3 * Rig.EFFORT; round++) {
            killAfter(folder, 20 + random.nextInt(80));
            // A copy, so that the next process has to recover the folder itself.
            Path copy = root.resolve("copy" + round);
            Folders.copy(folder, copy);
            verify(copy);
        }
    }

    private void killAfter(Path folder, int commitCount) throws Exception {
        Process process = ChildJvm.start(Writers.class, folder, root.resolve("errors"));
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            int left = commitCount;
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                String[] words = line.split(" ", 2);
                turns[Integer.parseInt(words[0])] = Long.parseLong(words[1]);
                if (--left == 0) {
                    // Through its handle, which leaves the rest of its output to be read.
                    process.toHandle().destroyForcibly();
                }
            }
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.waitFor())
                .as(Files.readString(root.resolve("errors")))
                .isEqualTo(KILLED);
    }

    private void verify(Path folder) throws IOException {
        try (var rig = new Rig(LocalDisk.SCRATCH, folder, Rig.TINY)) {
            assertThat(rig.store().check()).isEmpty();
            for (int writer = 0; writer < Writers.COUNT; writer++) {
                String own = " WHERE writer = " + writer;
                long last = rig.number("SELECT coalesce(max(turn), 0) FROM turns" + own);
                assertThat(last).isBetween(turns[writer], turns[writer] + 1);
                turns[writer] = last;
                assertTurns(rig, "events" + own, 1, last, Writers::eventCount);
                assertTurns(rig, "turns FOR VERSION ALL" + own, 1, last, _ -> 1);
                assertTurns(rig, "versions FOR VERSION ALL" + own, 1, last, _ -> Writers.KEYS);
                assertTurns(rig, "versions" + own, Math.max(1, last), last, _ -> Writers.KEYS);
            }
        }
        try (Stream<Path> files = Files.list(folder.resolve("parts"))) {
            assertThat(files)
                    .containsExactlyInAnyOrderElementsOf(Rig.namedFiles(LocalDisk.SCRATCH, folder));
        }
    }

    private static void assertTurns(
            Rig rig, String rows, long first, long last, LongToIntFunction rowCount) {
        assertThat(rig.rows("SELECT turn, count(*) FROM " + rows + " GROUP BY turn ORDER BY turn"))
                .as(rows)
                .isEqualTo(
                        LongStream.rangeClosed(first, last)
                                .mapToObj(turn -> turn + " | " + rowCount.applyAsInt(turn))
                                .toList());
    }
}
