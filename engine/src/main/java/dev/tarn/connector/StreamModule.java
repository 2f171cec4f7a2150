package dev.tarn.connector;

import dev.tarn.catalog.Relation;
import java.util.Set;

/// A connector that lives in a module of its own, and is found by `ServiceLoader`.
public interface StreamModule {
    /// The values of the option `connector` that it answers to, in lower case.
    Set<String> names();

    /// The table's stored columns, and then those of metadata. It checks the options, and connects
    /// to nothing until it is followed.
    TableSource source(String connector, Relation.ConnectorTable table);

    /// Takes the table's stored columns, and then those of metadata that are not VIRTUAL.
    ChangeTarget target(String connector, Relation.ConnectorTable table);
}
