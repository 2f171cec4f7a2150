package dev.tarn.connector;

import dev.tarn.type.Bytes;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/// Small named values that a job commits together with its output and its state, such as how far it
/// has read. A commit writes only those that have changed.
public interface Bookmarks {
    Optional<Bytes> get(String name);

    void put(String name, Bytes value);

    void remove(String name);

    Set<String> names();

    default OptionalLong getLong(String name) {
        return get(name).stream().mapToLong(value -> Long.parseLong(value.toString())).findAny();
    }

    default void putLong(String name, long value) {
        put(name, Bytes.of(Long.toString(value)));
    }
}
