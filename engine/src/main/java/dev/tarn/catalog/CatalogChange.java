package dev.tarn.catalog;

import java.util.Optional;

/// One change to a [Catalog].
public sealed interface CatalogChange {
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
