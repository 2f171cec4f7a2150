package dev.tarn.mysql.replica;

import dev.tarn.connector.mirror.TableChange;
import dev.tarn.mysql.binlog.Binlog;
import dev.tarn.mysql.binlog.Event;
import dev.tarn.mysql.binlog.Position;
import dev.tarn.mysql.binlog.Server;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/// Applies the log's events to the known tables, one at a time.
final class LogReader implements AutoCloseable {
    private final Binlog log;
    private final KnownTables tables;
    private final Consumer<TableChange> out;
    private final Copies copies;
    private final RowEvents rows;
    private final SqlEvents statements;
    private final XaTransactions xa;
    private Optional<Event> deferred = Optional.empty();
    private Position position;
    private boolean isInTransaction;

    LogReader(Origin origin, Position start, KnownTables tables, Consumer<TableChange> out) {
        this.tables = tables;
        this.out = out;
        Server server = origin.connect();
        var labels = new Labels(origin.scope(), server.ignoresCase());
        log = new Binlog(server, start);
        position = start;
        copies = new Copies(start);
        rows = new RowEvents(tables, labels, copies);
        xa = new XaTransactions(tables, rows);
        statements = new SqlEvents(tables, labels, copies, rows, out);
    }

    /// Where the last transaction that has been applied ends.
    Position position() {
        return position;
    }

    long fileStamp() {
        return log.fileStamp();
    }

    boolean isInTransaction() {
        return isInTransaction;
    }

    /// Whether every table stands at the position.
    boolean isWhole() {
        return !isInTransaction && copies.areBehind();
    }

    Duration lag() {
        return log.lag();
    }

    /// Has it leave out what a copy already has.
    void passCopy(Copy copy) {
        copies.add(copy);
        copies.moveTo(position);
    }

    /// Says whether it has applied an event.
    ///
    /// @param mayDefer whether to stop once before a statement, so that the rows before it can be
    ///   committed even if it pauses their table
    boolean step(Duration patience, boolean mayDefer) {
        Optional<Event> event = deferred.or(() -> log.poll(patience));
        boolean defers = mayDefer && deferred.isEmpty() && event.orElse(null) instanceof Event.Sql;
        deferred = event.filter(_ -> defers);
        if (event.isEmpty() || defers) {
            return false;
        }
        switch (event.get()) {
            case Event.RowChanges changes -> rows.read(changes).ifPresent(out);
            case Event.Sql sql -> statements.follow(sql);
            case Event.Doubt(String reason) -> rows.lose(rows.tablesOfTransaction(), reason);
            case Event.Unreadable(String reason) -> rows.lose(tables.labels(), reason);
            case Event.XaEnd(String id) -> xa.end(id);
            case Event.XaPrepared(boolean isCommitted) -> xa.prepare(isCommitted);
            case Event.XaOutcome(String id, boolean isCommitted) -> xa.finish(id, isCommitted);
            case Event.Other _ -> {}
        }
        isInTransaction = !log.isBetweenTransactions();
        if (!isInTransaction) {
            position = log.position();
            copies.moveTo(position);
            rows.endTransaction();
        }
        return true;
    }

    @Override
    public void close() {
        log.close();
    }
}
