package dev.tarn.connector;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/// What the readers of one dataflow have in common, such as a connection to a server.
public final class Shared {
    private final Map<Object, Object> values = new HashMap<>();

    /// The value for `key`, which the first to ask for it makes.
    public <T> T get(Object key, Class<T> type, Supplier<T> make) {
        return type.cast(values.computeIfAbsent(key, _ -> make.get()));
    }
}
