package dev.tarn.mysql.replica;

import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.mysql.binlog.Event;
import dev.tarn.mysql.schema.Alteration;
import dev.tarn.mysql.schema.ColumnType;
import dev.tarn.mysql.schema.Effect;
import dev.tarn.mysql.schema.Effects;
import dev.tarn.mysql.schema.Table;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.value.TextValues;
import dev.tarn.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// Follows the log's statements. A table whose fate is not certain becomes stale.
record SqlEvents(
        KnownTables tables,
        Labels labels,
        Copies copies,
        RowEvents rows,
        Consumer<TableChange> out) {
    void follow(Event.Sql event) {
        if (event.text().indexOf('\uFFFD') >= 0) {
            // It is not in UTF-8, so the names in it that are not ASCII cannot be matched.
            tables.labels().stream()
                    .filter(label -> label.chars().anyMatch(character -> character >= 0x80))
                    .forEach(tables::markStale);
        }
        Effects.of(event.text(), event.database()).forEach(this::follow);
    }

    private void follow(Effect effect) {
        switch (effect) {
            case Effect.Created(TableId table, boolean ifNotExists) ->
                    labels.of(table)
                            .filter(label -> !ifNotExists || settled(label).isEmpty())
                            .ifPresent(tables::markStale);
            case Effect.Unknown(TableId table) -> labels.of(table).ifPresent(tables::markStale);
            case Effect.Dropped(TableId table) -> labels.of(table).ifPresent(this::drop);
            case Effect.DatabaseDropped(String database) -> dropAll(database);
            case Effect.Emptied(TableId table) ->
                    labels.of(table)
                            .ifPresent(label ->
                                    settledOrStale(label)
                                            .ifPresent(entry ->
                                                    out.accept(
                                                            new TableChange.Reset(
                                                                    label, entry.shape()))));
            case Effect.Renamed(TableId table, TableId newName) -> rename(table, newName);
            case Effect.Altered altered ->
                    labels.of(altered.table()).ifPresent(label -> alter(label, altered));
            case Effect.Bypassed(TableId table) ->
                    rows.lose(
                            labels.of(table).map(Set::of).orElse(Set.of()),
                            "a session whose binlog_format is not ROW may have changed it");
        }
    }

    private void drop(String label) {
        if (!tables.isHeld(label) && settledOrStale(label).isPresent()) {
            tables.forget(label);
            out.accept(new TableChange.Dropped(label));
        }
    }

    private void dropAll(String database) {
        Map.copyOf(tables.entries())
                .forEach((label, entry) -> {
                    if (labels.areSame(entry.id(), new TableId(database, entry.id().table()))) {
                        drop(label);
                    }
                });
    }

    private void rename(TableId from, TableId to) {
        if (labels.areSame(from, to)) {
            return;
        }
        Map.copyOf(tables.entries())
                .forEach((label, entry) -> {
                    Table child = entry.table().withParentRenamed(from, to);
                    if (!child.equals(entry.table()) && !copies.isAhead(label)) {
                        tables.define(label, entry.id(), child);
                    }
                });
        Optional<String> source = labels.of(from);
        Optional<String> target = labels.of(to);
        Optional<KnownTables.Entry> moved = source.flatMap(this::settled);
        if (moved.isPresent()
                && target.filter(label -> !tables.isHeld(label) && !copies.isAhead(label))
                        .isPresent()) {
            tables.forget(source.orElseThrow());
            tables.forget(target.orElseThrow());
            tables.define(target.orElseThrow(), to, moved.get().table());
            out.accept(new TableChange.Renamed(source.orElseThrow(), target.orElseThrow()));
        } else {
            source.ifPresent(this::drop);
            target.ifPresent(tables::markStale);
        }
    }

    private void alter(String label, Effect.Altered altered) {
        Optional<KnownTables.Entry> old = settled(label);
        Optional<Alteration> outcome =
                old.flatMap(entry -> altered.change().apply(entry.table()))
                        .filter(alteration -> alteration.table().obstacle().isEmpty());
        if (outcome.isEmpty()) {
            tables.markStale(label);
            return;
        }
        Table table = outcome.get().table();
        TableShape shape = tables.define(label, altered.table(), table).shape();
        List<TableChange.Origin> origins = new ArrayList<>();
        for (Alteration.Source source : outcome.get().sources()) {
            ColumnType type = table.columns().get(origins.size()).type();
            Object initial =
                    source.initialText().map(text -> TextValues.ofLiteral(text, type)).orElse(null);
            var fill = new Value(shape.fields().get(origins.size()).type(), initial);
            origins.add(
                    source.oldName()
                            .<TableChange.Origin>map(TableChange.Kept::new)
                            .orElse(new TableChange.Filled(fill)));
        }
        List<String> oldNames = old.orElseThrow().shape().names();
        if (!shape.names().equals(oldNames)
                || !origins.equals(oldNames.stream().map(TableChange.Kept::new).toList())) {
            out.accept(new TableChange.Altered(label, shape, origins));
        }
    }

    /// The table, if it is followed and known as of just this point of the log.
    private Optional<KnownTables.Entry> settled(String label) {
        return tables.followed(label).filter(_ -> !copies.isAhead(label));
    }

    private Optional<KnownTables.Entry> settledOrStale(String label) {
        Optional<KnownTables.Entry> entry = settled(label);
        if (entry.isEmpty()) {
            tables.markStale(label);
        }
        return entry;
    }
}
