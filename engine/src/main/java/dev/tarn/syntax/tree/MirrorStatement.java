package dev.tarn.syntax.tree;

import java.util.List;

/// A statement about the mirror of another system's database.
public sealed interface MirrorStatement extends Statement {
    /// CREATE DATABASE with the engine MaterializedMySQL.
    record Create(Name name, boolean ifNotExists, List<String> arguments)
            implements MirrorStatement {}

    record RefreshTable(QualifiedName table) implements MirrorStatement {}

    /// Copies the paused tables again.
    record RefreshDatabase(Name name) implements MirrorStatement {}

    record Check(Name name) implements MirrorStatement {}
}
