package dev.tarn.mysql.schema;

import java.util.Locale;

/// The full name of a table on the server.
public record TableId(String database, String table) {
    public static String quoted(String name) {
        return Words.quoted(name, '`');
    }

    public String toSql() {
        return quoted(database) + "." + quoted(table);
    }

    public TableId inLowerCase() {
        return new TableId(database.toLowerCase(Locale.ROOT), table.toLowerCase(Locale.ROOT));
    }
}
