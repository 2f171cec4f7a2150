package dev.tarn.storage.commit;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.Cancellation;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.part.Workspace;
import dev.tarn.storage.state.CatalogEditor;
import dev.tarn.storage.state.State;
import dev.tarn.storage.table.Horizon;
import dev.tarn.storage.table.TableData;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/// The state that one [Request] is making.
public final class Draft {
    private final State base;
    private final Request request;
    private final long commit;
    private final Forwardings forwardings;
    private final Map<Long, TableName> touched = new LinkedHashMap<>();
    private State state;

    /// @param commit the number that the request's commit will have
    public Draft(State base, long commit, Request request, Forwardings forwardings) {
        this.base = base;
        state = base;
        this.commit = commit;
        this.request = request;
        this.forwardings = forwardings;
    }

    /// Applies the request's steps.
    public State run() {
        for (Step step : request.steps()) {
            request.cancellation().check();
            step.applyTo(this);
        }
        return state;
    }

    /// The state before the request's first step.
    public State base() {
        return base;
    }

    public State state() {
        return state;
    }

    public long commit() {
        return commit;
    }

    public Workspace workspace() {
        return request.workspace();
    }

    public Cancellation cancellation() {
        return request.cancellation();
    }

    public Forwardings forwardings() {
        return forwardings;
    }

    /// The rows of a table that a step is about to change.
    public TableData edit(Relation.StoredTable table) {
        touched.put(table.id(), table.name());
        return state.table(table);
    }

    public void put(TableData table) {
        state = state.with(table);
    }

    /// Changes the catalog. A stored table that is left without a name loses its rows.
    public void define(List<CatalogChange> changes) {
        if (changes.isEmpty()) {
            return;
        }
        Catalog before = state.catalog();
        Catalog after = new CatalogEditor(before).apply(changes).build();
        Map<Long, TableData> tables = new HashMap<>(state.tables());
        for (CatalogChange change : changes) {
            for (Relation unnamed : displacedBy(change, before)) {
                if (unnamed instanceof Relation.StoredTable table) {
                    tables.remove(table.id());
                    touched.put(table.id(), table.name());
                }
            }
        }
        for (CatalogChange change : new LinkedHashSet<>(changes)) {
            if (change instanceof CatalogChange.Put(Relation.StoredTable table)
                    && after.get(table.name()).filter(table::equals).isPresent()) {
                if (tables.put(table.id(), rowsOf(table, before)) != null) {
                    throw SqlError.of(
                            ErrorCode.CONFLICT,
                            "another statement renamed the table %s",
                            table.name());
                }
                touched.put(table.id(), table.name());
            }
        }
        state = new State(state.stamp(), after, Collections.unmodifiableMap(tables));
    }

    /// The names of the stored tables that the steps have dealt with, by id.
    Map<Long, TableName> touched() {
        return touched;
    }

    private TableData rowsOf(Relation.StoredTable table, Catalog before) {
        // What an earlier table of its name held is gone, and was not nothing.
        Horizon horizon =
                before.get(table.name()).isPresent()
                        ? new Horizon(commit, Long.MIN_VALUE)
                        : Horizon.WHOLE_HISTORY;
        return state.find(table.id())
                .map(rows -> rows.withLayout(table.layout()))
                .orElseGet(() -> TableData.empty(table.id(), table.layout()).withHorizon(horizon));
    }

    private static List<Relation> displacedBy(CatalogChange change, Catalog before) {
        return switch (change) {
            case CatalogChange.CreateDatabase _,
                    CatalogChange.SetFunction _,
                    CatalogChange.SetJob _ ->
                    List.of();
            case CatalogChange.DropDatabase(String name) -> before.relations(name);
            case CatalogChange.Put(Relation relation) ->
                    before.get(relation.name()).stream().toList();
            case CatalogChange.Drop(TableName name) -> before.get(name).stream().toList();
        };
    }
}
