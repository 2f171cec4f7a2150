package dev.tarn.connector.file;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.TableSource;
import dev.tarn.type.Field;
import dev.tarn.type.Type;
import java.util.List;
import java.util.Map;

/// One kind of file, with its options settled.
public interface FileFormat {
    /// What the names of new files end with, such as `.csv`. It may be empty.
    String extension();

    /// What the rows of such a file can say. Unless they only append, batches that are read have
    /// weights, and those to be written may. Each is 1 or -1.
    default ChangeMode mode() {
        return ChangeMode.APPEND;
    }

    /// What a file tells of each row besides its values, by the key that a METADATA column names.
    default Map<String, Type> metadata() {
        return Map.of();
    }

    /// The same format, where the fields that [#read] takes end with one for each of these keys.
    default FileFormat withMetadata(List<String> keys) {
        return this;
    }

    /// The columns that the files say or show that they have.
    ///
    /// @param inputs at least one
    List<Field> inferFields(List<Input> inputs);

    /// The rows of the files, one file after another, with exactly these fields. It opens no file
    /// until it is asked for rows or statistics.
    TableSource read(List<Input> inputs, List<Field> fields);

    /// Writes one file. The sink's commit writes its last bytes, and nothing closes the stream.
    TableSink write(Output output, List<Field> fields);
}
