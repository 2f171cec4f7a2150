package dev.tarn.mysql.replica;

import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.Unfollowable;
import dev.tarn.mysql.binlog.Event;
import dev.tarn.mysql.schema.Cascade;
import dev.tarn.mysql.schema.Table;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.value.BadRows;
import dev.tarn.mysql.value.Row;
import dev.tarn.mysql.value.RowImages;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Turns the log's rows into changes, and notices those that the log leaves out.
final class RowEvents {
    private final KnownTables tables;
    private final Labels labels;
    private final Copies copies;
    private final Set<String> inTransaction = new HashSet<>();

    RowEvents(KnownTables tables, Labels labels, Copies copies) {
        this.tables = tables;
        this.labels = labels;
        this.copies = copies;
    }

    Optional<TableChange> read(Event.RowChanges event) {
        var id = new TableId(event.database(), event.table());
        Optional<String> label = labels.of(id);
        label.ifPresent(inTransaction::add);
        if (event.kind() != Event.Kind.INSERT) {
            checkCascades(id, event);
        }
        return label.filter(name -> !copies.hasRows(name))
                .flatMap(name -> tables.followed(name).flatMap(entry -> read(name, entry, event)));
    }

    void endTransaction() {
        inTransaction.clear();
    }

    Set<String> tablesOfTransaction() {
        return Set.copyOf(inTransaction);
    }

    /// Throws if any of these tables is followed, and has missed something.
    void lose(Set<String> affected, String reason) {
        Map<String, String> reasons =
                affected.stream()
                        .filter(label ->
                                tables.followed(label).isPresent() && !copies.hasAll(label))
                        .collect(Collectors.toMap(label -> label, _ -> reason));
        if (!reasons.isEmpty()) {
            throw new Unfollowable(reasons);
        }
    }

    private Optional<TableChange> read(
            String label, KnownTables.Entry entry, Event.RowChanges event) {
        try {
            List<Row> rows = RowImages.read(event, entry.table());
            return Optional.of(new TableChange.Changed(label, Row.toBatch(rows, entry.shape())));
        } catch (BadRows bad) {
            if (!copies.isAhead(label)) {
                throw new Unfollowable(Map.of(label, bad.reason()));
            }
            tables.markStale(label);
            return Optional.empty();
        }
    }

    /// Whatever lies below a table that a cascade reaches may be reached too.
    private void checkCascades(TableId parent, Event.RowChanges event) {
        Set<String> reached = childrenOf(parent, cascade -> setsOff(cascade, event));
        Deque<String> unvisited = new ArrayDeque<>(reached);
        while (!unvisited.isEmpty()) {
            TableId child = tables.find(unvisited.remove()).orElseThrow().id();
            childrenOf(child, _ -> true).stream().filter(reached::add).forEach(unvisited::add);
        }
        if (!reached.isEmpty()) {
            lose(
                    reached,
                    "a change of %s may have cascaded to it by a foreign key, and the binlog has no such rows"
                            .formatted(parent.table()));
        }
    }

    private Set<String> childrenOf(TableId parent, Predicate<Cascade> applies) {
        Set<String> children = new HashSet<>();
        tables.entries()
                .forEach((label, entry) -> {
                    for (Cascade cascade : entry.table().cascades()) {
                        if (labels.areSame(cascade.parent(), parent) && applies.test(cascade)) {
                            children.add(label);
                        }
                    }
                });
        return children;
    }

    private boolean setsOff(Cascade cascade, Event.RowChanges event) {
        return switch (event.kind()) {
            case DELETE -> cascade.onDelete();
            case UPDATE -> cascade.onUpdate() && mayChangeKey(cascade, event);
            case INSERT, ABRIDGED -> true;
        };
    }

    private boolean mayChangeKey(Cascade cascade, Event.RowChanges update) {
        Optional<Table> parent =
                labels.of(cascade.parent()).flatMap(tables::find).map(KnownTables.Entry::table);
        if (parent.isEmpty() || parent.get().obstacle().isPresent()) {
            return true;
        }
        List<Integer> key = cascade.columns().stream().map(parent.get()::positionOf).toList();
        try {
            List<Row> rows = RowImages.read(update, parent.get());
            return key.contains(-1)
                    || IntStream.range(0, rows.size() / 2)
                            .anyMatch(pair ->
                                    !rows.get(2 * pair)
                                            .at(key)
                                            .equals(rows.get(2 * pair + 1).at(key)));
        } catch (BadRows _) {
            return true;
        }
    }
}
