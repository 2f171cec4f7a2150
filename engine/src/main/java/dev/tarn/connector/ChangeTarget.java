package dev.tarn.connector;

/// A table outside the database, as a job writes to it. Making one connects to nothing.
public interface ChangeTarget {
    /// With [ChangeMode#UPSERT], the job sees to it that a key has one row at a time.
    ChangeMode mode();

    ChangeWriter open(WriteRequest request);
}
