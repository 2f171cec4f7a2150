package dev.tarn.mysql.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/// Follows the actions of ALTER TABLE. As on the server, they all name the columns by their old
/// names, and only then are columns placed.
final class AlterActions {
    private record Slot(Column column, Alteration.Source source) {}

    /// @param after empty for the end of the table, and blank for its start
    private record Placement(Slot slot, Optional<String> after) {}

    private final Words in;
    private final Table old;
    private final List<Slot> slots = new ArrayList<>();
    private final List<Placement> placements = new ArrayList<>();

    private AlterActions(Words in, Table old) {
        this.in = in;
        this.old = old;
        old.columns().forEach(each -> slots.add(new Slot(each, Alteration.Source.kept(each))));
    }

    /// Empty unless the outcome is certain.
    static Optional<Alteration> apply(Words in, Table old) {
        try {
            return Optional.of(new AlterActions(in, old).run());
        } catch (NotUnderstood _) {
            return Optional.empty();
        }
    }

    private Alteration run() {
        do {
            readAction();
        } while (in.accept(","));
        require(in.hasEnded());
        placements.forEach(this::place);
        List<Column> columns = slots.stream().map(Slot::column).toList();
        require(
                columns.stream()
                                .map(each -> each.name().toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == columns.size());
        List<Column> key = old.key().stream().map(name -> slots.get(find(name)).column()).toList();
        require(old.hasPrimaryKey() || key.stream().noneMatch(Column::isNullable));
        return new Alteration(
                new Table(
                        columns,
                        key.stream().map(Column::name).toList(),
                        old.hasPrimaryKey(),
                        old.cascades(),
                        old.engine(),
                        old.charset(),
                        old.isVersioned()),
                slots.stream().map(Slot::source).toList());
    }

    private void readAction() {
        if (in.accept("ADD INDEX", "ADD KEY", "ADD UNIQUE", "ADD FULLTEXT", "ADD SPATIAL")
                || in.accept("RENAME INDEX", "RENAME KEY", "ALTER")) {
            in.skipElement();
        } else if (in.accept("DROP INDEX", "DROP KEY")) {
            require(old.hasPrimaryKey() && !in.name().equalsIgnoreCase("PRIMARY"));
        } else if (in.accept("ALGORITHM", "LOCK", "COMMENT", "AUTO_INCREMENT", "ROW_FORMAT")) {
            in.accept("=");
            in.next();
        } else if (in.accept("ENGINE =", "ENGINE")) {
            require(in.name().equalsIgnoreCase(old.engine()));
        } else if (!in.accept("FORCE", "DISABLE KEYS", "ENABLE KEYS")) {
            readColumnAction();
        }
    }

    private void readColumnAction() {
        if (in.accept("ADD COLUMN", "ADD")) {
            require(!atOtherThanColumn());
            var added = new ColumnDefinition(in, old.charset());
            var source = new Alteration.Source(Optional.empty(), added.initialText());
            placements.add(new Placement(new Slot(added.certainColumn(), source), position()));
        } else if (in.accept("DROP COLUMN", "DROP")) {
            require(!atOtherThanColumn());
            slots.remove(find(in.name()));
        } else if (in.accept("RENAME COLUMN")) {
            int index = find(in.name());
            in.expect("TO");
            Words.Word name = in.next();
            require(name.isPlain());
            Column column = slots.get(index).column();
            replace(index, new Column(name.text(), column.type(), column.isNullable()));
        } else if (in.accept("CHANGE COLUMN", "CHANGE")) {
            int index = find(in.name());
            replace(index, new ColumnDefinition(in, old.charset()).certainColumn());
        } else if (in.accept("MODIFY COLUMN", "MODIFY")) {
            Column column = new ColumnDefinition(in, old.charset()).certainColumn();
            replace(find(column.name()), column);
        } else {
            // The table's new name is another effect of the statement.
            in.expect("RENAME");
            in.skipElement();
        }
    }

    private boolean atOtherThanColumn() {
        return in.at(
                "CONSTRAINT", "PRIMARY", "FOREIGN", "CHECK", "PARTITION", "PERIOD", "SYSTEM", "(");
    }

    private void replace(int index, Column column) {
        Slot slot = slots.get(index);
        boolean hadNulls = slot.column().isNullable() && !old.key().contains(slot.column().name());
        require(
                column.type().keepsValuesOf(slot.column().type())
                        && (column.isNullable() || !hadNulls));
        var changed = new Slot(column, slot.source());
        slots.set(index, changed);
        position().ifPresent(after -> placements.add(new Placement(changed, Optional.of(after))));
    }

    private Optional<String> position() {
        if (in.accept("FIRST")) {
            return Optional.of("");
        }
        return in.accept("AFTER") ? Optional.of(in.name()) : Optional.empty();
    }

    private void place(Placement placement) {
        // Servers differ in the order in which they make several moves.
        require(!slots.remove(placement.slot()) || placements.size() == 1);
        List<String> names =
                slots.stream().map(slot -> slot.column().name().toLowerCase(Locale.ROOT)).toList();
        String after = placement.after().orElseGet(names::getLast).toLowerCase(Locale.ROOT);
        require(after.isEmpty() || names.contains(after));
        slots.add(names.indexOf(after) + 1, placement.slot());
    }

    private int find(String oldName) {
        return IntStream.range(0, slots.size())
                .filter(index ->
                        slots.get(index)
                                .source()
                                .oldName()
                                .filter(oldName::equalsIgnoreCase)
                                .isPresent())
                .findFirst()
                .orElseThrow(NotUnderstood::new);
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new NotUnderstood();
        }
    }
}
