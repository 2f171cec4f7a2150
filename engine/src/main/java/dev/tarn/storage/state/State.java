package dev.tarn.storage.state;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Relation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.part.PartFile;
import dev.tarn.storage.table.TableData;
import dev.tarn.storage.table.TablePart;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A whole database.
///
/// @param stamp the last commit. Upkeep makes new states too, but changes no answer and so takes no
///   stamp.
/// @param tables the stored tables of `catalog` and the [Journal], by id
public record State(Stamp stamp, Catalog catalog, Map<Long, TableData> tables) {
    /// What a checkpoint is the difference from.
    public static State nothing() {
        return new State(
                new Stamp(0, Instant.EPOCH), new Catalog(Map.of(), Map.of(), Map.of()), Map.of());
    }

    public static State ofNewDatabase() {
        return new State(
                nothing().stamp(), Catalog.EMPTY, Map.of(Journal.TABLE_ID, Journal.empty()));
    }

    /// The table's rows, unless it has been dropped or replaced.
    public TableData table(Relation.StoredTable wanted) {
        TableData table = tables.get(wanted.id());
        if (table == null) {
            throw SqlError.of(
                    ErrorCode.CONFLICT,
                    "another statement dropped or replaced the table %s",
                    wanted.name());
        }
        return table;
    }

    public Optional<TableData> find(long tableId) {
        return Optional.ofNullable(tables.get(tableId));
    }

    public Journal journal() {
        return new Journal(find(Journal.TABLE_ID).orElseThrow());
    }

    public State with(TableData table) {
        Map<Long, TableData> changed = new HashMap<>(tables);
        changed.put(table.id(), table);
        return new State(stamp, catalog, Collections.unmodifiableMap(changed));
    }

    public State stamped(Stamp newStamp) {
        return new State(newStamp, catalog, tables);
    }

    public Stream<Relation.StoredTable> definitions() {
        return catalog.databases().values().stream()
                .flatMap(relations -> relations.values().stream())
                .filter(Relation.StoredTable.class::isInstance)
                .map(Relation.StoredTable.class::cast);
    }

    public Set<PartFile> files() {
        return tables.values().stream()
                .flatMap(table -> table.parts().stream())
                .flatMap(TablePart::files)
                .collect(Collectors.toSet());
    }
}
