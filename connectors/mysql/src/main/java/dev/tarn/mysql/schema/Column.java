package dev.tarn.mysql.schema;

/// A column of a table on the server.
public record Column(String name, ColumnType type, boolean isNullable) {
    String toSql() {
        return TableId.quoted(name) + " " + type.toSql() + (isNullable ? "" : " NOT NULL");
    }
}
