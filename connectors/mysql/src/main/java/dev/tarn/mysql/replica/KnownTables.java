package dev.tarn.mysql.replica;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.mysql.schema.Table;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.type.Bytes;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// What a replica knows of its tables, by label.
final class KnownTables {
    private static final String DEFINITION = "table ";
    private static final String HELD = "held ";
    private static final String UNFIT = "unfit ";

    /// @param shape that of the table
    record Entry(TableId id, Table table, TableShape shape) {}

    private final ZoneId zone;
    private final Map<String, Entry> entries = new HashMap<>();

    /// Why a table is paused until the user asks for a copy.
    private final Map<String, String> held = new HashMap<>();

    /// Why a table is paused until its definition changes.
    private final Map<String, String> unfit = new HashMap<>();

    /// Those that are to be copied before anything counts as whole.
    private final Set<String> stale = new HashSet<>();

    private final Set<String> unsaved = new HashSet<>();

    KnownTables(Bookmarks bookmarks, ZoneId zone) {
        this.zone = zone;
        for (String name : bookmarks.names()) {
            String label = name.substring(name.indexOf(' ') + 1);
            String value = bookmarks.get(name).orElseThrow().toString();
            if (name.startsWith(DEFINITION)) {
                String[] parts = value.split("\0", 3);
                define(label, new TableId(parts[0], parts[1]), Table.parse(parts[2], parts[0]));
            } else if (name.startsWith(HELD)) {
                held.put(label, value);
            } else if (name.startsWith(UNFIT)) {
                unfit.put(label, value);
            }
        }
        unsaved.clear();
    }

    void save(Bookmarks bookmarks) {
        for (String label : unsaved) {
            Optional<String> definition =
                    find(label)
                            .map(entry ->
                                    String.join(
                                            "\0",
                                            entry.id().database(),
                                            entry.id().table(),
                                            entry.table().toSql()));
            save(bookmarks, DEFINITION + label, definition);
            save(bookmarks, HELD + label, Optional.ofNullable(held.get(label)));
            save(bookmarks, UNFIT + label, Optional.ofNullable(unfit.get(label)));
        }
        unsaved.clear();
    }

    Optional<Entry> find(String label) {
        return Optional.ofNullable(entries.get(label));
    }

    /// Empty unless the table's changes are to be told.
    Optional<Entry> followed(String label) {
        return find(label)
                .filter(_ -> !isHeld(label) && !unfit.containsKey(label) && !stale.contains(label));
    }

    Map<String, Entry> entries() {
        return Collections.unmodifiableMap(entries);
    }

    Set<String> labels() {
        Set<String> labels = new HashSet<>(entries.keySet());
        labels.addAll(pauses().keySet());
        labels.addAll(stale);
        return labels;
    }

    Set<String> stale() {
        return Collections.unmodifiableSet(stale);
    }

    boolean isHeld(String label) {
        return held.containsKey(label);
    }

    Map<String, String> pauses() {
        Map<String, String> pauses = new HashMap<>(unfit);
        pauses.putAll(held);
        return pauses;
    }

    Entry define(String label, TableId id, Table table) {
        var entry = new Entry(id, table, table.shape(zone));
        entries.put(label, entry);
        unsaved.add(label);
        return entry;
    }

    void forget(String label) {
        entries.remove(label);
        unfit.remove(label);
        stale.remove(label);
        unsaved.add(label);
    }

    void hold(String label, String reason) {
        held.put(label, reason);
        stale.remove(label);
        unsaved.add(label);
    }

    void markUnfit(String label, String reason) {
        unfit.put(label, reason);
        unsaved.add(label);
    }

    void markStale(String label) {
        if (!isHeld(label)) {
            stale.add(label);
        }
    }

    void release(String label) {
        held.remove(label);
        stale.add(label);
        unsaved.add(label);
    }

    private static void save(Bookmarks bookmarks, String name, Optional<String> value) {
        value.ifPresentOrElse(
                text -> bookmarks.put(name, Bytes.of(text)), () -> bookmarks.remove(name));
    }
}
