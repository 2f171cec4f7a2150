package dev.tarn.connector.builtin;

import dev.tarn.catalog.TableColumn;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.FilePaths;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/// A METADATA column, which tells something of the file that a row came from.
///
/// @param field has the fact's own type, which the column's may differ from
record FileMetadata(Field field, Fact content) {
    interface Fact {
        Object of(Path file) throws IOException;
    }

    private static final int MILLISECOND_PRECISION = 3;

    /// The keys of those METADATA columns that the format reads out of the files.
    static List<String> keysFor(FileFormat format, List<TableColumn> columns) {
        return columns.stream()
                .map(Connectors::metadataKey)
                .filter(format.metadata()::containsKey)
                .toList();
    }

    /// The columns that are the same for all the rows of a file.
    static List<FileMetadata> among(List<TableColumn> columns, FileFormat format) {
        return columns.stream()
                .filter(column -> !format.metadata().containsKey(Connectors.metadataKey(column)))
                .map(column -> of(column, format))
                .toList();
    }

    /// The field for any METADATA column, whether it tells of the file or comes from the format.
    static Field fieldOf(TableColumn column, FileFormat format) {
        Type type = format.metadata().get(Connectors.metadataKey(column));
        return type == null ? of(column, format).field() : new Field(column.name(), type, true);
    }

    private static FileMetadata of(TableColumn column, FileFormat format) {
        Semantics semantics = column.computed().orElseThrow().sql().semantics();
        String key = Connectors.metadataKey(column);
        return switch (key) {
            case "file.path" ->
                    of(
                            column,
                            TextType.VARCHAR,
                            file -> Bytes.of(file.toAbsolutePath().toString()));
            case "file.name" ->
                    of(
                            column,
                            TextType.VARCHAR,
                            file -> Bytes.of(String.valueOf(file.getFileName())));
            case "file.size" -> of(column, IntegerType.BIGINT, Files::size);
            case "file.modification-time" ->
                    of(
                            column,
                            new TimestampType(
                                    MILLISECOND_PRECISION, Optional.of(semantics.timeZone())),
                            file ->
                                    TimeUnit.MILLISECONDS.toMicros(
                                            Files.getLastModifiedTime(file).toMillis()));
            default ->
                    throw SqlError.of(
                                    ErrorCode.INVALID_ARGUMENT, "files have no metadata '%s'", key)
                            .withHint(
                                    "they have "
                                            + format.metadata().keySet().stream()
                                                    .map(own -> own + ", ")
                                                    .collect(Collectors.joining())
                                            + "file.path, file.name, file.size and"
                                            + " file.modification-time");
        };
    }

    private static FileMetadata of(TableColumn column, Type type, Fact content) {
        return new FileMetadata(new Field(column.name(), type, false), content);
    }

    Value valueFor(Path file) {
        try {
            return new Value(field.type(), content.of(file));
        } catch (IOException e) {
            throw FilePaths.failure("read", file, e);
        }
    }
}
