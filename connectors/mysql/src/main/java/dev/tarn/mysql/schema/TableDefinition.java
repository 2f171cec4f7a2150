package dev.tarn.mysql.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// Reads CREATE TABLE in the form that the server itself writes.
final class TableDefinition {
    private TableDefinition() {}

    static Table read(String sql, String database) {
        String charset = ColumnDefinition.charsetOf(option(sql, "CHARSET =").orElse(""));
        List<Column> columns = new ArrayList<>();
        List<List<String>> uniqueKeys = new ArrayList<>();
        List<Cascade> cascades = new ArrayList<>();
        List<String> primaryKey = List.of();
        var in = new Words(sql);
        skipTo(in, "(");
        do {
            if (in.accept("CONSTRAINT")) {
                in.next();
            }
            if (in.accept("PRIMARY KEY")) {
                primaryKey = keyColumns(in);
            } else if (in.accept("UNIQUE KEY")) {
                uniqueKeys.add(keyColumns(in));
            } else if (in.accept("FOREIGN KEY")) {
                cascade(in, database).ifPresent(cascades::add);
            } else if (!in.at("KEY", "FULLTEXT", "SPATIAL", "VECTOR", "CHECK", "PERIOD")) {
                columns.add(new ColumnDefinition(in, charset).column());
            }
            in.skipElement();
        } while (in.accept(","));
        List<String> required =
                columns.stream().filter(each -> !each.isNullable()).map(Column::name).toList();
        return new Table(
                columns,
                primaryKey.isEmpty()
                        ? uniqueKeys.stream()
                                .filter(required::containsAll)
                                .findFirst()
                                .orElse(List.of())
                        : primaryKey,
                !primaryKey.isEmpty(),
                cascades,
                option(sql, "ENGINE =").orElse("").toLowerCase(Locale.ROOT),
                charset,
                option(sql, "WITH SYSTEM").isPresent());
    }

    /// The word after `phrase`, outside any brackets.
    private static Optional<String> option(String sql, String phrase) {
        var in = new Words(sql);
        return skipTo(in, phrase) ? Optional.of(in.name()) : Optional.empty();
    }

    private static boolean skipTo(Words in, String phrase) {
        while (!in.hasEnded() && !in.at(phrase)) {
            in.skip();
        }
        return in.accept(phrase);
    }

    private static List<String> keyColumns(Words in) {
        while (!in.at("(")) {
            in.next();
        }
        return in.names();
    }

    private static Optional<Cascade> cascade(Words in, String database) {
        skipTo(in, "REFERENCES");
        TableId parent = in.table(database);
        List<String> columns = in.names();
        boolean onDelete = false;
        boolean onUpdate = false;
        while (!in.endsElement()) {
            onDelete |= in.at("ON DELETE CASCADE", "ON DELETE SET");
            onUpdate |= in.at("ON UPDATE CASCADE", "ON UPDATE SET");
            in.skip();
        }
        return onDelete || onUpdate
                ? Optional.of(new Cascade(parent, columns, onDelete, onUpdate))
                : Optional.empty();
    }
}
