package dev.tarn.connector;

import dev.tarn.type.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Bookmarks that no commit keeps.
public record UnsavedBookmarks(Map<String, Bytes> values) implements Bookmarks {
    public UnsavedBookmarks() {
        this(new HashMap<>());
    }

    public UnsavedBookmarks copy() {
        return new UnsavedBookmarks(new HashMap<>(values));
    }

    @Override
    public Optional<Bytes> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    @Override
    public void put(String name, Bytes value) {
        values.put(name, value);
    }

    @Override
    public void remove(String name) {
        values.remove(name);
    }

    @Override
    public Set<String> names() {
        return Set.copyOf(values.keySet());
    }
}
