package dev.tarn.connector.folder.write;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.WriteRequest;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Output;
import dev.tarn.connector.file.PartitionPaths;
import dev.tarn.dialect.Semantics;
import dev.tarn.type.Field;
import dev.tarn.type.Value;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/// A folder of files, as a job writes to it.
///
/// @param fields those of the rows, with the columns of the partitions
/// @param folders gives what finds the folder of a partition, and checks that it may be written
/// @param semantics the job's
public record FolderTarget(
        Path root,
        FileFormat format,
        List<Field> fields,
        PartitionPaths paths,
        Supplier<Function<List<Value>, Path>> folders,
        Rolling rolling,
        Optional<PartitionCommit> commit,
        Semantics semantics)
        implements ChangeTarget {
    @Override
    public ChangeMode mode() {
        return format.mode();
    }

    @Override
    public ChangeWriter open(WriteRequest request) {
        return new FolderWriter(this, request);
    }

    /// A file that goes nowhere. Starting it refuses columns that the format cannot hold.
    public TableSink trial() {
        return format.write(
                new Output(root.resolve("part").toString(), OutputStream.nullOutputStream()),
                storedFields());
    }

    List<Field> storedFields() {
        return fields.stream().filter(field -> !paths.key().contains(field)).toList();
    }
}
