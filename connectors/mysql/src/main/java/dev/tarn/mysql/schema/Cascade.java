package dev.tarn.mysql.schema;

import java.util.List;

/// A foreign key by which the server changes a table's rows, and logs nothing of that.
///
/// @param columns those of the parent
public record Cascade(TableId parent, List<String> columns, boolean onDelete, boolean onUpdate) {
    String toSql() {
        return "FOREIGN KEY REFERENCES "
                + parent.toSql()
                + Table.namesToSql(columns)
                + (onDelete ? " ON DELETE CASCADE" : "")
                + (onUpdate ? " ON UPDATE CASCADE" : "");
    }
}
