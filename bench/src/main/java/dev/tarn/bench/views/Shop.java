package dev.tarn.bench.views;

import dev.tarn.bench.engine.Answer;
import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.measure.NamedSql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// A database of orders and customers, with at most one view at a time.
final class Shop implements AutoCloseable {
    private final Map<String, String> statements = NamedSql.read(Shop.class, "views.sql");
    private final Path folder;
    private final long rows;
    private final SplittableRandom random = new SplittableRandom(1);
    private final Deque<Long> largestOrders = new ArrayDeque<>();
    private Session session;
    private long nextId;

    enum Change {
        INSERT("Insert"),
        UPDATE("Update"),
        DELETE("Delete of the maximum");

        final String title;

        Change(String title) {
            this.title = title;
        }
    }

    Shop(Path folder, long rows) throws IOException, SQLException {
        this.folder = Folder.emptied(folder).path();
        this.rows = rows;
        nextId = rows;
        session = new Engine.Tarn().open(folder);
    }

    void load() throws SQLException {
        for (String name :
                List.of("create_customers", "fill_customers", "create_orders", "fill_orders")) {
            session.run(sql(name));
        }
    }

    /// Gives the time that it took to fill.
    double createView(String view) throws SQLException {
        return session.run("CREATE MATERIALIZED VIEW kept AS " + sql(view)).millis();
    }

    /// Drops the view, once it has been shown to have the totals of its query.
    void checkAndDropView(String view) throws SQLException {
        Answer kept = session.run(sql(view + "_totals").replace("{view}", "kept")).answer();
        Answer right =
                session.run(sql(view + "_totals").replace("{view}", "(" + sql(view) + ")"))
                        .answer();
        if (!kept.rows().equals(right.rows())) {
            throw new SQLException(
                    "%s has the totals %s, and its query %s"
                            .formatted(view, kept.rows(), right.rows()));
        }
        session.run("DROP MATERIALIZED VIEW kept");
    }

    /// Finds the rows for so many deletions. In turn each is the largest of its group, and of all.
    void planDeletions(int count) throws SQLException {
        largestOrders.clear();
        for (List<@Nullable Object> row :
                session.run(sql("largest") + " LIMIT " + count).answer().rows()) {
            largestOrders.add(((Number) Objects.requireNonNull(row.getFirst())).longValue());
        }
    }

    /// Gives the time of the statement, which includes its durable commit.
    double change(Change change) throws SQLException {
        long id =
                switch (change) {
                    case INSERT -> nextId++;
                    case UPDATE -> random.nextLong(rows);
                    case DELETE -> largestOrders.remove();
                };
        String statement = sql(change.name().toLowerCase(Locale.ROOT));
        return session.run(statement.replace("{id}", Long.toString(id))).millis();
    }

    /// Gives the time that it took to open.
    double reopen() throws SQLException {
        session.close();
        long start = System.nanoTime();
        session = new Engine.Tarn().open(folder);
        return (System.nanoTime() - start) / 1e6;
    }

    @Override
    public void close() throws SQLException {
        session.close();
    }

    private String sql(String name) {
        return Objects.requireNonNull(statements.get(name), name)
                .replace("{rows}", Long.toString(rows))
                .replace("{customers}", Long.toString(rows / 10));
    }
}
