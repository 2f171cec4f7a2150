package dev.tarn.syntax.tree;

import java.util.Optional;

/// A statement whose rows tell about the database or the session.
public sealed interface Inspection extends Statement {
    /// What follows SHOW to choose some of the names.
    record Like(String pattern, boolean negated, boolean ignoresCase) {}

    /// SHOW SETTINGS, or a bare SET.
    record ShowSettings() implements Inspection {}

    /// Hive's `SET name`.
    record ShowSetting(String name) implements Inspection {}

    /// SHOW CATALOGS and SHOW CURRENT CATALOG, which are the same while there is one.
    record ShowCatalog() implements Inspection {}

    record ShowCurrentDatabase() implements Inspection {}

    record ShowDatabases(Optional<Like> like) implements Inspection {}

    record ShowTables(Optional<Name> database, Optional<Like> like, boolean viewsOnly)
            implements Inspection {}

    record ShowColumns(QualifiedName table, Optional<Like> like) implements Inspection {}

    record ShowPartitions(QualifiedName table, Optional<Partition> partition)
            implements Inspection {}

    record ShowProperties(QualifiedName table, Optional<String> name) implements Inspection {}

    record ShowFunctions(Optional<Like> like, boolean usersOnly) implements Inspection {}

    record ShowCreate(QualifiedName table) implements Inspection {}

    record ShowJobs() implements Inspection {}

    record ShowCreateJob(Name name) implements Inspection {}

    record ShowCreateDatabase(Name name) implements Inspection {}

    record ShowStats(QualifiedName table) implements Inspection {}

    record Exists(QualifiedName table) implements Inspection {}

    record Describe(QualifiedName table, Optional<Name> column) implements Inspection {}

    record DescribeQuery(Query query) implements Inspection {}

    record DescribeFunction(Name name) implements Inspection {}

    record DescribeFormatted(
            QualifiedName table, Optional<Partition> partition, Optional<Name> column)
            implements Inspection {}
}
