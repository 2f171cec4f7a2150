package dev.tarn.session.define;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Relation;
import dev.tarn.dialect.Dialect;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.session.run.StatementRun;
import dev.tarn.syntax.tree.Ddl;
import dev.tarn.syntax.tree.Name;
import java.util.List;

/// CREATE DATABASE and DROP DATABASE.
public record Databases(StatementRun run) {
    public void create(Ddl.CreateDatabase create) {
        Name name = create.name();
        run.define(
                "CREATE DATABASE",
                latest -> {
                    if (latest.findDatabase(name.text(), run.context().dialect()).isEmpty()) {
                        return List.of(new CatalogChange.CreateDatabase(name.text()));
                    }
                    if (create.ifNotExists()) {
                        return List.of();
                    }
                    throw SqlError.at(
                            name.span(),
                            ErrorCode.ALREADY_EXISTS,
                            "the database \"%s\" already exists",
                            name.text());
                });
    }

    public void drop(Ddl.DropDatabase drop) {
        Name name = drop.name();
        run.define(
                "DROP DATABASE",
                latest -> {
                    if (drop.ifExists()
                            && latest.findDatabase(name.text(), run.context().dialect())
                                    .isEmpty()) {
                        return List.of();
                    }
                    String database = run.context().withCatalog(latest).database(List.of(name));
                    if (database.equals(Catalog.DEFAULT_DATABASE)) {
                        throw SqlError.at(
                                name.span(),
                                ErrorCode.STILL_IN_USE,
                                "the default database cannot be dropped");
                    }
                    if (run.context().dialect() == Dialect.FLINK
                            && database.equals(run.context().database())) {
                        throw SqlError.at(
                                        name.span(),
                                        ErrorCode.STILL_IN_USE,
                                        "the database \"%s\" is in use",
                                        database)
                                .withHint("first USE another");
                    }
                    // A mirror's tables are only copies.
                    boolean isMirror = latest.mirrorOf(database).isPresent();
                    if (!drop.cascade()
                            && latest.relations(database).stream()
                                    .anyMatch(held -> !isMirror || held instanceof Relation.View)) {
                        throw SqlError.at(
                                        name.span(),
                                        ErrorCode.STILL_IN_USE,
                                        "the database \"%s\" is not empty",
                                        database)
                                .withHint("add CASCADE to drop its tables too");
                    }
                    return List.of(new CatalogChange.DropDatabase(database));
                });
    }
}
