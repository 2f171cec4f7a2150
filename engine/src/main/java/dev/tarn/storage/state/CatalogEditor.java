package dev.tarn.storage.state;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Job;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.catalog.TableName;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/// Applies changes to a copy of a catalog, and refuses one that does not fit it.
public final class CatalogEditor {
    private final Map<String, Map<String, Relation>> databases;
    private final Map<String, Map<String, Relation>> edited = new HashMap<>();
    private final Map<TableName, StoredSql> functions;
    private final Map<String, Job> jobs;

    public CatalogEditor(Catalog start) {
        functions = new HashMap<>(start.functions());
        jobs = new HashMap<>(start.jobs());
        databases = new HashMap<>(start.databases());
    }

    /// The changes that turn one catalog into another.
    @SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
    static List<CatalogChange> between(Catalog before, Catalog after) {
        List<CatalogChange> changes = new ArrayList<>();
        for (String name : before.databases().keySet()) {
            if (!after.databases().containsKey(name)) {
                changes.add(new CatalogChange.DropDatabase(name));
            }
        }
        after.databases()
                .forEach((name, relations) -> {
                    Map<String, Relation> old = before.databases().get(name);
                    if (old == null) {
                        changes.add(new CatalogChange.CreateDatabase(name));
                    }
                    if (old != relations) {
                        addDifferences(
                                Objects.requireNonNullElse(old, Map.of()), relations, changes);
                    }
                });
        Stream.concat(before.functions().keySet().stream(), after.functions().keySet().stream())
                .distinct()
                .filter(name ->
                        !Objects.equals(before.functions().get(name), after.functions().get(name)))
                .forEach(name ->
                        changes.add(
                                new CatalogChange.SetFunction(
                                        name, Optional.ofNullable(after.functions().get(name)))));
        Stream.concat(before.jobs().keySet().stream(), after.jobs().keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(before.jobs().get(name), after.jobs().get(name)))
                .forEach(name ->
                        changes.add(
                                new CatalogChange.SetJob(
                                        name, Optional.ofNullable(after.jobs().get(name)))));
        return changes;
    }

    public CatalogEditor apply(List<CatalogChange> changes) {
        changes.forEach(this::apply);
        return this;
    }

    public Catalog build() {
        edited.forEach((name, relations) -> databases.put(name, Map.copyOf(relations)));
        return new Catalog(Map.copyOf(databases), Map.copyOf(functions), Map.copyOf(jobs));
    }

    @SuppressWarnings("ReferenceEquality") // Likewise.
    private static void addDifferences(
            Map<String, Relation> before,
            Map<String, Relation> after,
            List<CatalogChange> changes) {
        before.forEach((name, relation) -> {
            if (!after.containsKey(name)) {
                changes.add(new CatalogChange.Drop(relation.name()));
            }
        });
        after.forEach((name, relation) -> {
            if (before.get(name) != relation) {
                changes.add(new CatalogChange.Put(relation));
            }
        });
    }

    private void apply(CatalogChange change) {
        switch (change) {
            case CatalogChange.CreateDatabase(String name) -> {
                if (databases.putIfAbsent(name, Map.of()) != null) {
                    throw SqlError.of(
                            ErrorCode.ALREADY_EXISTS, "the database \"%s\" already exists", name);
                }
            }
            case CatalogChange.DropDatabase(String name) -> {
                relationsOf(name).clear();
                databases.remove(name);
                edited.remove(name);
                functions.keySet().removeIf(function -> function.database().equals(name));
                jobs.values().removeIf(job -> job.database().equals(Optional.of(name)));
            }
            case CatalogChange.SetJob set ->
                    jobs.compute(set.name(), (_, _) -> set.job().orElse(null));
            case CatalogChange.SetFunction set ->
                    functions.compute(set.name(), (_, _) -> set.definition().orElse(null));
            case CatalogChange.Put(Relation relation) ->
                    relationsOf(relation.name().database()).put(relation.name().table(), relation);
            case CatalogChange.Drop(TableName name) -> {
                if (relationsOf(name.database()).remove(name.table()) == null) {
                    throw SqlError.of(ErrorCode.UNKNOWN_TABLE, "no table %s", name);
                }
            }
        }
    }

    private Map<String, Relation> relationsOf(String database) {
        Map<String, Relation> relations = databases.get(database);
        if (relations == null) {
            throw SqlError.of(ErrorCode.UNKNOWN_DATABASE, "no database \"%s\"", database);
        }
        return edited.computeIfAbsent(database, _ -> new HashMap<>(relations));
    }
}
