package dev.tarn.syntax.tree;

import dev.tarn.error.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// A statement that makes, changes or drops a definition.
public sealed interface Ddl extends Statement {
    /// What CREATE does if the name is taken.
    enum IfExists {
        FAIL,
        KEEP,
        REPLACE,
        /// As REPLACE, but the name must be taken.
        ALTER
    }

    /// What all forms of CREATE say first.
    ///
    /// @param temporary whether only this session is to see it, and only while it lasts
    record Head(QualifiedName name, IfExists ifExists, boolean temporary) {}

    record CreateDatabase(Name name, boolean ifNotExists) implements Ddl {}

    /// Sets properties, which change no answer.
    record AlterDatabase(Name name) implements Ddl {}

    /// An alteration that is skipped if there is no such table.
    record IfPresent(QualifiedName table, Statement alteration) implements Ddl {}

    record DropDatabase(Name name, boolean ifExists, boolean cascade) implements Ddl {}

    record CreateTable(
            Head head,
            List<ColumnSpec> columns,
            TableClauses clauses,
            Optional<Like> like,
            Optional<Query> query)
            implements Ddl {}

    /// The table after AS or LIKE, whose definition is copied but for the `excluded` parts.
    ///
    /// @param overwritten the parts in which the new definition may say otherwise
    record Like(QualifiedName table, Set<Part> excluded, Set<Part> overwritten) {
        public enum Part {
            CONSTRAINTS,
            DISTRIBUTION,
            GENERATED,
            METADATA,
            OPTIONS,
            PARTITIONS,
            WATERMARKS
        }
    }

    record CreateView(Head head, List<ColumnSpec> columns, Query query) implements Ddl {}

    /// A view whose rows are stored, and kept equal to its query.
    record CreateMaterializedView(CreateView view) implements Ddl {}

    /// ClickHouse's materialized view, which runs its query over the rows of each insert.
    ///
    /// @param table has the query, and defines a table for its rows unless there is a `target`
    /// @param populate whether the query first runs over the rows that there are
    record CreateTrigger(CreateTable table, Optional<QualifiedName> target, boolean populate)
            implements Ddl {}

    record CreateFunction(Head head, FunctionBody body) implements Ddl {}

    sealed interface FunctionBody {}

    record JavaClass(String name, Span span) implements FunctionBody {}

    /// Hive's macro, and ClickHouse's function of a lambda.
    record Macro(List<ColumnSpec> parameters, Expression value) implements FunctionBody {}

    record DropFunction(Name name, boolean temporary, boolean ifExists) implements Ddl {}

    /// An ALTER VIEW of its properties, which Tarn does not keep.
    record AnnotateView(QualifiedName name) implements Ddl {}

    record AlterTable(QualifiedName table, List<AlterAction> actions) implements Ddl {}

    /// RENAME TABLE, and ALTER with RENAME TO. The moves happen in turn.
    record Rename(List<Move> moves) implements Ddl {
        public record Move(QualifiedName from, QualifiedName to) {}
    }

    record Exchange(QualifiedName first, QualifiedName second) implements Ddl {}

    /// DROP VIEW if `view`, and else DROP TABLE.
    record Drop(List<QualifiedName> names, boolean view, boolean temporary, boolean ifExists)
            implements Ddl {}
}
