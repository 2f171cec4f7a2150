package dev.tarn.catalog;

import java.util.Optional;

/// One change to a [Catalog].
public sealed interface CatalogChange {
    /// The table that it makes, drops or alters in more than its statistics.
    default Optional<TableName> redefinedTable(Catalog before) {
        return switch (this) {
            case Put(Relation.StoredTable table)
                    when before.holderOf(table.name())
                            .map(Relation.StoredTable::withoutStatistics)
                            .equals(Optional.of(table.withoutStatistics())) ->
                    Optional.empty();
            case Put(Relation.Table table) -> Optional.of(table.name());
            case Drop(TableName name) ->
                    before.get(name).filter(Relation.Table.class::isInstance).map(Relation::name);
            default -> Optional.empty();
        };
    }

    record CreateDatabase(String name) implements CatalogChange {}

    /// Drops a database with all that it holds.
    record DropDatabase(String name) implements CatalogChange {}

    /// Adds or replaces a relation. A stored table keeps its rows only if it keeps its id.
    record Put(Relation relation) implements CatalogChange {}

    record Drop(TableName name) implements CatalogChange {}

    /// Adds, replaces or drops a job.
    record SetJob(String name, Optional<Job> job) implements CatalogChange {}

    /// Adds or replaces a function or, without a definition, drops it.
    record SetFunction(TableName name, Optional<StoredSql> definition) implements CatalogChange {}
}
