package dev.tarn.catalog;

import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Names;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/// The databases of one folder, each with its relations by name.
///
/// @param functions the statements that made the users' functions. Their names are in lower case,
///   and they all belong to the default database.
public record Catalog(
        Map<String, Map<String, Relation>> databases,
        Map<TableName, StoredSql> functions,
        Map<String, Job> jobs) {
    public static final String DEFAULT_DATABASE = "default";
    public static final Catalog EMPTY =
            new Catalog(Map.of(DEFAULT_DATABASE, Map.of()), Map.of(), Map.of());

    /// Flink's names for the only catalog, and for the default database.
    public static final String DEFAULT_CATALOG = "default_catalog";

    public static final String FLINK_DEFAULT_DATABASE = "default_database";

    /// The database that `name` means, as the catalog spells it.
    public Optional<String> findDatabase(String name, Dialect dialect) {
        return Names.find(canonicalDatabase(name), databases.keySet(), Function.identity(), dialect)
                .filter(found -> !TableName.isHidden(found));
    }

    public static String canonicalDatabase(String name) {
        return name.equalsIgnoreCase(FLINK_DEFAULT_DATABASE) ? DEFAULT_DATABASE : name;
    }

    public Optional<Relation> findRelation(String database, String name, Dialect dialect) {
        return get(new TableName(database, name))
                .or(() ->
                        Names.find(
                                name,
                                relations(database),
                                relation -> relation.name().table(),
                                dialect));
    }

    public Optional<Relation> get(TableName name) {
        return Optional.ofNullable(
                databases.getOrDefault(name.database(), Map.of()).get(name.table()));
    }

    public Optional<Job> findJob(String name) {
        return Names.find(name, jobs.values(), Job::name, Dialect.TARN);
    }

    /// The job that keeps a database equal to one of another system.
    public Optional<Job> mirrorOf(String database) {
        return Optional.ofNullable(jobs.get(database)).filter(job -> job.database().isPresent());
    }

    /// The names of a mirror's tables in order, with those that it has not been able to make.
    public List<String> mirroredNames(Job job) {
        Set<String> names = new TreeSet<>(job.mirror().toCopy());
        names.addAll(job.mirror().pauses().keySet());
        relations(job.database().orElseThrow()).stream()
                .filter(Relation.StoredTable.class::isInstance)
                .forEach(table -> names.add(table.name().table()));
        return List.copyOf(names);
    }

    public void refuseIfMirrored(TableName table) {
        if (mirrorOf(table.database()).isPresent()) {
            throw SqlError.of(
                    ErrorCode.READ_ONLY,
                    "%s lies in a mirror, whose tables change only at their source",
                    table);
        }
    }

    /// The stored table with the rows of a table or a materialized view.
    public Optional<Relation.StoredTable> holderOf(TableName name) {
        return get(name)
                .flatMap(relation ->
                        switch (relation) {
                            case Relation.StoredTable table -> Optional.of(table);
                            case Relation.View view ->
                                    view.maintained()
                                            .flatMap(kept ->
                                                    holderOf(
                                                            Relation.Maintained.rowsOf(kept.id())));
                            case Relation.ConnectorTable _ -> Optional.empty();
                        });
    }

    /// A table as it is here, unless another statement has dropped it since it was bound.
    public Relation.StoredTable current(Relation.StoredTable table) {
        return (Relation.StoredTable) current((Relation.Table) table);
    }

    public Relation.Table current(Relation.Table table) {
        Relation found = get(table.name()).orElse(null);
        boolean isSame =
                table instanceof Relation.StoredTable stored
                        ? found instanceof Relation.StoredTable other && other.id() == stored.id()
                        : found instanceof Relation.ConnectorTable
                                && found.definition().equals(table.definition());
        if (isSame && found instanceof Relation.Table same) {
            return same;
        }
        throw SqlError.of(
                ErrorCode.CONFLICT,
                "the table %s was dropped or altered while the statement ran",
                table.name());
    }

    /// A job as it is here, unless it has been dropped.
    public Optional<Job> current(Job job) {
        return Optional.ofNullable(jobs.get(job.name())).filter(found -> found.id() == job.id());
    }

    public List<String> databaseNames() {
        return databases.keySet().stream()
                .filter(name -> !TableName.isHidden(name))
                .sorted()
                .toList();
    }

    /// Those of every database.
    public List<Relation> relations() {
        return databaseNames().stream().flatMap(name -> relations(name).stream()).toList();
    }

    public List<Relation> relations(String database) {
        return List.copyOf(new TreeMap<>(databases.getOrDefault(database, Map.of())).values());
    }

    /// The materialized views that an insert into `source` sets off, in the order of their names.
    public List<Relation.View> triggersOf(TableName source) {
        List<Relation.View> views = new ArrayList<>();
        for (Map<String, Relation> relations : databases.values()) {
            for (Relation relation : relations.values()) {
                if (relation instanceof Relation.View view
                        && view.trigger().isPresent()
                        && view.trigger().get().source().equals(source)) {
                    views.add(view);
                }
            }
        }
        views.sort(Comparator.comparing(view -> view.name().toString()));
        return views;
    }

    /// Adds a relation, or replaces the one of its name.
    public Catalog with(Relation relation) {
        var relations = new HashMap<>(databases.getOrDefault(relation.name().database(), Map.of()));
        relations.put(relation.name().table(), relation);
        return withRelations(relation.name().database(), relations);
    }

    public Catalog without(TableName name) {
        var relations = new HashMap<>(databases.getOrDefault(name.database(), Map.of()));
        relations.remove(name.table());
        return withRelations(name.database(), relations);
    }

    private Catalog withRelations(String database, Map<String, Relation> relations) {
        var changed = new HashMap<>(databases);
        changed.put(database, Map.copyOf(relations));
        return new Catalog(Map.copyOf(changed), functions, jobs);
    }
}
