package dev.tarn.mysql.schema;

import dev.tarn.connector.mirror.TableShape;
import dev.tarn.type.Field;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A table on the server.
///
/// @param key the primary key or, failing that, a unique one whose columns take no NULL
/// @param charset that of new columns
public record Table(
        List<Column> columns,
        List<String> key,
        boolean hasPrimaryKey,
        List<Cascade> cascades,
        String engine,
        String charset,
        boolean isVersioned) {
    private static final Set<String> LOCAL_ENGINES = Set.of("innodb", "myisam", "aria");

    /// Reads what SHOW CREATE TABLE or [#toSql] gives.
    public static Table parse(String sql, String database) {
        return TableDefinition.read(sql, database);
    }

    public boolean isTransactional() {
        return engine.equals("innodb");
    }

    /// Why it cannot be followed, if it cannot.
    public Optional<String> obstacle() {
        if (key.isEmpty() || key.stream().anyMatch(name -> positionOf(name) < 0)) {
            return Optional.of("it has no primary key, nor a unique key without NULLs");
        }
        if (isVersioned || !LOCAL_ENGINES.contains(engine)) {
            return Optional.of(
                    (isVersioned ? "system versioning" : "the engine " + engine)
                            + " is not supported");
        }
        for (Column column : columns) {
            ColumnType type = column.type();
            if (type.kind() == Kind.UNKNOWN
                    || (type.kind().hasCharacters() && Charsets.find(type.charset()).isEmpty())) {
                return Optional.of(
                        "the type of its column %s is not supported: %s"
                                .formatted(column.name(), type.toSql()));
            }
        }
        return Optional.empty();
    }

    /// The position of a column, or -1.
    public int positionOf(String name) {
        return IntStream.range(0, columns.size())
                .filter(position -> columns.get(position).name().equalsIgnoreCase(name))
                .findFirst()
                .orElse(-1);
    }

    public TableShape shape(ZoneId zone) {
        return new TableShape(
                columns.stream()
                        .map(column ->
                                new Field(
                                        column.name(),
                                        column.type().toTarn(zone),
                                        !key.contains(column.name())))
                        .toList(),
                key.stream().map(this::positionOf).toList());
    }

    public Table withParentRenamed(TableId from, TableId to) {
        List<Cascade> renamed =
                cascades.stream()
                        .map(each ->
                                each.parent().equals(from)
                                        ? new Cascade(
                                                to,
                                                each.columns(),
                                                each.onDelete(),
                                                each.onUpdate())
                                        : each)
                        .toList();
        return new Table(columns, key, hasPrimaryKey, renamed, engine, charset, isVersioned);
    }

    public String toSql() {
        var elements = new StringJoiner(", ", "CREATE TABLE t (", ")");
        columns.forEach(column -> elements.add(column.toSql()));
        if (!key.isEmpty()) {
            elements.add((hasPrimaryKey ? "PRIMARY KEY" : "UNIQUE KEY k") + namesToSql(key));
        }
        cascades.forEach(cascade -> elements.add(cascade.toSql()));
        return "%s ENGINE=%s CHARSET=%s%s"
                .formatted(
                        elements,
                        TableId.quoted(engine),
                        TableId.quoted(charset),
                        isVersioned ? " WITH SYSTEM VERSIONING" : "");
    }

    static String namesToSql(List<String> names) {
        return names.stream().map(TableId::quoted).collect(Collectors.joining(", ", " (", ")"));
    }
}
