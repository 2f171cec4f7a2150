package dev.tarn.connector;

/// What a source's rows can say, or what a sink can take.
public enum ChangeMode {
    /// Rows are only added, and batches have no weights.
    APPEND,
    /// A row with a negative weight takes back an equal one that came before. An update is such a
    /// row and then the new one, next to each other in one batch.
    RETRACT,
    /// A row replaces the one with its primary key. One with a negative weight deletes that, and
    /// need have no more than the key.
    UPSERT
}
