package dev.tarn.session.write;

import dev.tarn.connector.builtin.FileTable;
import dev.tarn.connector.file.FileListing;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.connector.file.FileSink;
import dev.tarn.connector.file.PartitionedSink;
import dev.tarn.connector.file.Staging;
import dev.tarn.connector.folder.write.PartitionCommit;
import dev.tarn.error.SqlError;
import dev.tarn.plan.Plan;
import dev.tarn.plan.QueryPlan;
import dev.tarn.plan.SortKey;
import dev.tarn.type.Field;
import dev.tarn.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// Adds files to a table that is a folder of them.
final class FolderWrite {
    private final WriteJob job;
    private final FileTable files;
    private final WriteJob.Placement placement;
    private final Function<List<Value>, Path> folders;
    private final Optional<PartitionCommit> commit;
    private final Set<List<Value>> partitions = new LinkedHashSet<>();

    FolderWrite(WriteJob job, FileTable files, WriteJob.Placement placement) {
        this.job = job;
        this.files = files;
        this.placement = placement;
        folders = files.folders();
        commit = files.commit();
    }

    long write(QueryPlan rows) {
        List<Field> fields = files.table().storedFields();
        List<Field> key = files.paths().key();
        List<Field> stored = fields.stream().filter(field -> !key.contains(field)).toList();
        QueryPlan sorted =
                key.isEmpty() || placement.partition().isPresent()
                        ? rows
                        : sortedBy(rows, fields, key);
        long rowCount =
                job.run()
                        .write(
                                sorted,
                                () ->
                                        new PartitionedSink(
                                                fields,
                                                key,
                                                values ->
                                                        new FileSink(
                                                                newFile(
                                                                        values,
                                                                        files.format().extension()),
                                                                files.format(),
                                                                stored)))
                        .rowCount();
        finish();
        return rowCount;
    }

    /// With each partition's rows together, so that only one file is open at a time.
    static QueryPlan sortedBy(QueryPlan rows, List<Field> fields, List<Field> key) {
        List<SortKey> order =
                key.stream()
                        .map(field ->
                                SortKey.ascending(rows.outputs().get(fields.indexOf(field)).ref()))
                        .toList();
        return rows.withPlan(new Plan.Sort(rows.plan(), order));
    }

    /// Hive's LOAD DATA, which copies files as they are.
    void copy(List<Path> sources) {
        List<Value> partition =
                placement
                        .partition()
                        .orElseThrow(() ->
                                SqlError.unsupported(
                                        "LOAD DATA into a folder without a value for each partition"
                                                + " column"));
        for (Path source : sources) {
            try {
                Files.copy(source, newFile(partition, "-" + source.getFileName()));
            } catch (IOException e) {
                throw FilePaths.failure("copy", source, e);
            }
        }
        finish();
    }

    private Path newFile(List<Value> partition, String ending) {
        partitions.add(partition);
        return job.draftOf(
                folders.apply(partition)
                        .resolve(Staging.newName(job.run().context().now(), ending)));
    }

    private void finish() {
        // Hive makes or empties the partition that a statement names. Flink touches only those that
        // get rows.
        placement
                .partition()
                .filter(_ -> files.registersPartitions())
                .or(() -> Optional.of(List.<Value>of()).filter(_ -> files.paths().key().isEmpty()))
                .ifPresent(partitions::add);
        for (List<Value> partition : partitions) {
            Path folder = folders.apply(partition);
            job.makeFolder(folder);
            if (placement.overwrites()) {
                job.replace(FileListing.under(folder));
            }
            commit.ifPresent(policy -> job.announce(folder.resolve(policy.fileName())));
        }
        if (files.registersPartitions() && files.table().partitioning().exists()) {
            job.repartition(files.table(), old -> old.plusKeys(partitions));
        }
    }
}
