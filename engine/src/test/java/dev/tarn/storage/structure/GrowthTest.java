package dev.tarn.storage.structure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.storage.rig.FailingDisk;
import dev.tarn.storage.rig.Rig;
import dev.tarn.storage.write.Sizes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What many small commits cost in bytes, files and parts.
class GrowthTest {
    private final FailingDisk disk = new FailingDisk(1);

    @ParameterizedTest
    @ValueSource(strings = {"", ", PRIMARY KEY (id)"})
    void smallInsertsAreRewrittenAFewTimesAndLeaveFewFiles(String key) {
        int insertCount = 600 * Rig.EFFORT;
        int mostFiles = 0;
        try (var rig = new Rig(disk, Rig.FOLDER, Sizes.DEFAULT)) {
            rig.run("CREATE TABLE t (id BIGINT, note VARCHAR" + key + ")");
            for (int insert = 0; insert < insertCount; insert++) {
                // The text cannot be compressed, so that each copy of a row takes as many bytes.
                rig.run(
                        """
                        INSERT INTO t SELECT id, to_base64(unhex(md5('a' || id) || md5('b' || id)))
                        FROM (SELECT i * %d + %d AS id FROM range(100) r(i))\
                        """
                                .formatted(insertCount, insert));
                rig.store().upkeep().catchUp();
                mostFiles = Math.max(mostFiles, disk.paths().size());
            }
            assertThat(rig.number("SELECT count(*) FROM t")).isEqualTo(100L * insertCount);
            rig.assertClean(disk);
        }
        // A merge at least triples a row's part. The log has it once, and checkpoints as much
        // again.
        double mostWrites = 2 + Math.log(insertCount) / Math.log(3);
        assertThat((double) disk.writtenBytes() / disk.usedBytes()).isLessThan(mostWrites);
        assertThat(mostFiles).isLessThan(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"INSERT INTO t VALUES (-1 - %d, 1)", "UPDATE t SET n = 1 WHERE id = %d"})
    void writersMergeWhenNothingElseDoes(String statement) {
        int commitCount = 800;
        try (var rig = new Rig(disk, Rig.FOLDER, Sizes.DEFAULT)) {
            rig.run(
                    "CREATE TABLE t (id BIGINT, n INT, PRIMARY KEY (id))",
                    "INSERT INTO t SELECT i, 0 FROM range(10000) r(i)");
            for (int commit = 0; commit < commitCount; commit++) {
                rig.run(statement.formatted(commit));
                assertThat(rig.table("t").parts())
                        .hasSizeLessThan(320)
                        .allMatch(part -> part.marks().size() < 320);
            }
            assertThat(rig.number("SELECT sum(n) FROM t")).isEqualTo(commitCount);
            assertThat(disk.namesIn(Rig.FOLDER.resolve("parts"))).hasSizeLessThan(5);
            rig.assertClean(disk);
        }
    }
}
