package dev.tarn.mysql.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Works out what a statement in the log does to tables.
public final class Effects {
    private Effects() {}

    public static List<Effect> of(String sql, String database) {
        Words in = started(sql);
        try {
            return read(in, sql, database);
        } catch (NotUnderstood _) {
            return in.mentions(database).stream().<Effect>map(Effect.Unknown::new).toList();
        }
    }

    /// Past MariaDB's SET STATEMENT, if that comes first.
    private static Words started(String sql) {
        var in = new Words(sql);
        if (in.accept("SET STATEMENT")) {
            while (!in.hasEnded() && !in.accept("FOR")) {
                in.skip();
            }
        }
        return in;
    }

    private static List<Effect> read(Words in, String sql, String database) {
        if (in.accept("CREATE TABLE", "CREATE OR REPLACE TABLE")) {
            boolean ifNotExists = in.accept("IF NOT EXISTS");
            return List.of(new Effect.Created(in.table(database), ifNotExists));
        }
        if (in.accept("DROP DATABASE", "DROP SCHEMA", "CREATE OR REPLACE DATABASE")) {
            in.accept("IF EXISTS");
            return List.of(new Effect.DatabaseDropped(in.name()));
        }
        if (in.accept("DROP TABLE", "DROP TABLES")) {
            return each(in, () -> new Effect.Dropped(in.table(database)));
        }
        if (in.accept("RENAME TABLE", "RENAME TABLES")) {
            return rename(in, database);
        }
        if (in.accept("TRUNCATE TABLE", "TRUNCATE")) {
            return List.of(new Effect.Emptied(in.table(database)));
        }
        if (in.accept("DROP INDEX", "CREATE UNIQUE INDEX")) {
            boolean isPrimary = in.name().equalsIgnoreCase("PRIMARY");
            while (!in.accept("ON")) {
                in.next();
            }
            return List.of(
                    new Effect.Altered(
                            in.table(database),
                            table ->
                                    Optional.of(Alteration.none(table))
                                            .filter(_ -> table.hasPrimaryKey() && !isPrimary)));
        }
        if (in.accept("ALTER")) {
            return alter(in, sql, database);
        }
        if (in.accept("INSERT INTO", "REPLACE INTO")) {
            return List.of(new Effect.Bypassed(in.table(database)));
        }
        if (in.at("INSERT", "REPLACE", "UPDATE", "DELETE", "LOAD", "WITH")) {
            return in.mentions(database).stream().<Effect>map(Effect.Bypassed::new).toList();
        }
        return List.of();
    }

    private static List<Effect> rename(Words in, String database) {
        return each(
                in,
                () -> {
                    TableId from = in.table(database);
                    skipWait(in);
                    in.expect("TO");
                    return new Effect.Renamed(from, in.table(database));
                });
    }

    private static List<Effect> each(Words in, Supplier<Effect> element) {
        List<Effect> effects = new ArrayList<>();
        in.accept("IF EXISTS");
        do {
            effects.add(element.get());
        } while (in.accept(","));
        return effects;
    }

    private static List<Effect> alter(Words in, String sql, String database) {
        in.accept("ONLINE");
        boolean dropsDuplicates = in.accept("IGNORE");
        if (!in.accept("TABLE")) {
            return List.of();
        }
        TableId table = subject(in, database);
        List<Effect> effects = new ArrayList<>();
        // Besides a new name, other tables are named in order to trade partitions with them.
        while (!in.hasEnded()) {
            if (in.accept("RENAME COLUMN", "RENAME INDEX", "RENAME KEY")) {
                continue;
            }
            if (in.accept("RENAME TO", "RENAME AS", "RENAME =", "RENAME")) {
                effects.add(new Effect.Renamed(table, in.table(database)));
            } else if (in.accept("TABLE")) {
                effects.add(new Effect.Unknown(in.table(database)));
            } else {
                in.skip();
            }
        }
        effects.addFirst(
                dropsDuplicates
                        ? new Effect.Unknown(table)
                        : new Effect.Altered(table, old -> AlterActions.apply(actions(sql), old)));
        return effects;
    }

    private static Words actions(String sql) {
        Words in = started(sql);
        in.expect("ALTER TABLE", "ALTER ONLINE TABLE");
        subject(in, "");
        return in;
    }

    private static TableId subject(Words in, String database) {
        in.accept("IF EXISTS");
        TableId table = in.table(database);
        skipWait(in);
        return table;
    }

    private static void skipWait(Words in) {
        if (in.accept("WAIT")) {
            in.next();
        }
        in.accept("NOWAIT");
    }
}
