package dev.tarn.connector.folder;

import dev.tarn.connector.Bookmarks;
import dev.tarn.type.Bytes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Bookmarks in memory. A copy stands for a commit.
record Notebook(Map<String, Bytes> values) implements Bookmarks {
    Notebook() {
        this(new HashMap<>());
    }

    Notebook copy() {
        return new Notebook(new HashMap<>(values));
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
