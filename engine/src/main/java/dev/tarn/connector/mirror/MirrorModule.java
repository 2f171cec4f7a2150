package dev.tarn.connector.mirror;

import dev.tarn.connector.Cancellation;
import java.time.ZoneId;
import java.util.List;

/// Reads MySQL and MariaDB. It is found by `ServiceLoader`.
public interface MirrorModule {
    /// Connects to nothing.
    ///
    /// @param arguments those of the database's engine, as they were written
    /// @param zone for the types of instants
    MirrorSource source(List<String> arguments, ZoneId zone, Cancellation cancellation);
}
