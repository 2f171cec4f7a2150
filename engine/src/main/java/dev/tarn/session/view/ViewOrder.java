package dev.tarn.session.view;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Puts the materialized views of a catalog after those that they read.
final class ViewOrder {
    private final Catalog catalog;
    private final Set<TableName> entered = new HashSet<>();
    private final Set<Relation.View> ordered = new LinkedHashSet<>();

    private ViewOrder(Catalog catalog) {
        this.catalog = catalog;
    }

    static List<Relation.View> of(Catalog catalog) {
        var order = new ViewOrder(catalog);
        catalog.databases().values().forEach(relations -> relations.values().forEach(order::add));
        return List.copyOf(order.ordered);
    }

    private void add(Relation relation) {
        if (!(relation instanceof Relation.View view)
                || view.maintained().isEmpty()
                || ordered.contains(view)) {
            return;
        }
        if (!entered.add(view.name())) {
            throw SqlError.of(
                    ErrorCode.INVALID_STATEMENT,
                    "the materialized view %s would come to read itself",
                    view.name().table());
        }
        view.maintained().get().reads().forEach(name -> catalog.get(name).ifPresent(this::add));
        ordered.add(view);
    }
}
