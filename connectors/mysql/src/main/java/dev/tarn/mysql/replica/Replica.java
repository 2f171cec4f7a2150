package dev.tarn.mysql.replica;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.mirror.MirrorReader;
import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.mysql.binlog.Position;
import dev.tarn.mysql.binlog.Server;
import dev.tarn.mysql.wire.Refusal;
import dev.tarn.type.Bytes;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;

/// Tells the changes of some tables: first their rows, and then what the log says.
///
/// Stale tables are copied once the log has been read up to the present, so that one copy serves
/// for all that has befallen them. The log is then read on to the copy's position.
public final class Replica implements MirrorReader {
    private static final String POSITION = "position";
    private static final String FILE_STAMP = "stamp";
    private static final Duration LONGEST_SEARCH = Duration.ofMillis(20);

    private final Origin origin;
    private final Bookmarks bookmarks;
    private final Start start;
    private final KnownTables tables;
    private final Deque<TableChange> ready = new ArrayDeque<>();
    private Optional<LogReader> log = Optional.empty();
    private Optional<Copy> copy = Optional.empty();
    private Optional<Position> present = Optional.empty();
    private boolean isNew;
    private boolean hasUnsavedChanges;

    /// How to begin, where there are no bookmarks.
    ///
    /// @param order in which to copy tables, by label
    public record Start(boolean copiesRows, Comparator<String> order) {
        public static final Start WITH_ROWS = new Start(true, Comparator.naturalOrder());
    }

    public Replica(Origin origin, Bookmarks bookmarks, Start start) {
        this.origin = origin;
        this.bookmarks = bookmarks;
        this.start = start;
        tables = new KnownTables(bookmarks, origin.zone());
        Optional<Position> saved =
                bookmarks.get(POSITION).map(Bytes::toString).map(Position::parse);
        isNew = saved.isEmpty();
        log = saved.map(position -> Refusal.reporting(() -> resume(position)));
    }

    @Override
    public Optional<TableChange> poll(Duration patience) {
        Optional<TableChange> change = Refusal.reporting(() -> next(patience));
        hasUnsavedChanges |= change.isPresent();
        return change;
    }

    @Override
    public boolean isBetweenTransactions() {
        return ready.isEmpty()
                && !isNew
                && copy.isEmpty()
                && tables.stale().isEmpty()
                && log.orElseThrow().isWhole();
    }

    @Override
    public void pause(String table, String reason) {
        tables.hold(table, reason);
    }

    @Override
    public void copyAgain(String table) {
        tables.release(table);
    }

    @Override
    public Map<String, String> pauses() {
        return tables.pauses();
    }

    /// The shapes of the tables that are followed, by label.
    public Map<String, TableShape> shapes() {
        Map<String, TableShape> shapes = new HashMap<>();
        tables.entries().forEach((label, entry) -> shapes.put(label, entry.shape()));
        return shapes;
    }

    /// Whether a copy of the table is as of one moment. If not, later changes may repeat its rows.
    public boolean isTransactional(String table) {
        return tables.find(table).filter(entry -> entry.table().isTransactional()).isPresent();
    }

    @Override
    public void savePosition() {
        bookmarks.put(POSITION, Bytes.of(log.orElseThrow().position().toString()));
        bookmarks.putLong(FILE_STAMP, log.orElseThrow().fileStamp());
        tables.save(bookmarks);
        hasUnsavedChanges = false;
    }

    @Override
    public Duration lag() {
        return log.filter(_ -> copy.isEmpty()).map(LogReader::lag).orElse(Duration.ZERO);
    }

    @Override
    public void close() {
        copy.ifPresent(Copy::close);
        log.ifPresent(LogReader::close);
    }

    /// Reads on by one event, and copies nothing. Gives the changes that it holds.
    List<TableChange> step(Duration patience) {
        log.orElseThrow().step(patience, /* mayDefer= */ false);
        List<TableChange> changes = List.copyOf(ready);
        ready.clear();
        return changes;
    }

    boolean isBefore(Position position) {
        return log.orElseThrow().position().isBefore(position);
    }

    boolean isInTransaction() {
        return log.orElseThrow().isInTransaction();
    }

    private Optional<TableChange> next(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean wasWhole = isBetweenTransactions();
        while (ready.isEmpty()) {
            origin.cancellation().check();
            if (copy.isPresent()) {
                copy.get().next().ifPresentOrElse(ready::add, this::finishCopy);
            } else if (isCopyDue()) {
                startCopy();
            } else {
                long leftNanos = deadline - System.nanoTime();
                boolean mayDefer = hasUnsavedChanges && isBetweenTransactions();
                boolean hasRead =
                        log.orElseThrow().step(Duration.ofNanos(Math.max(0, leftNanos)), mayDefer);
                // Other databases may keep the log busy for ever.
                if (!hasRead
                        || -leftNanos > LONGEST_SEARCH.toNanos()
                        || (!wasWhole && isBetweenTransactions())) {
                    break;
                }
            }
        }
        // Looking ahead lets the caller know which change is the last of its transaction.
        while (ready.size() == 1 && copy.isEmpty() && isInTransaction()) {
            origin.cancellation().check();
            log.orElseThrow().step(LONGEST_SEARCH, /* mayDefer= */ false);
        }
        return Optional.ofNullable(ready.poll());
    }

    private boolean isCopyDue() {
        if (isNew) {
            return true;
        }
        if (tables.stale().isEmpty() || isInTransaction()) {
            return false;
        }
        if (present.isEmpty()) {
            try (Server server = origin.connect()) {
                present = Optional.of(server.endOfLog());
            }
        }
        return !isBefore(present.get());
    }

    private void startCopy() {
        present = Optional.empty();
        Set<String> stale = Set.copyOf(tables.stale());
        var started =
                new Copy(
                        origin,
                        label -> isNew ? !tables.isHeld(label) : stale.contains(label),
                        start.order());
        if (!isNew && started.earliest().isBefore(log.orElseThrow().position())) {
            // The log shows a transaction a moment before a snapshot can.
            started.close();
            LockSupport.parkNanos(LONGEST_SEARCH.toNanos());
            return;
        }
        copy = Optional.of(started);
        if (isNew && !start.copiesRows()) {
            started.skipRows();
        }
        for (String label : stale) {
            tables.forget(label);
            if (!started.found().containsKey(label) && !started.obstacles().containsKey(label)) {
                ready.add(new TableChange.Dropped(label));
            }
        }
        started.obstacles().forEach(tables::markUnfit);
        started.found()
                .forEach((label, entry) -> {
                    tables.define(label, entry.id(), entry.table());
                    if (!started.obstacles().containsKey(label)) {
                        ready.add(new TableChange.Reset(label, entry.shape()));
                    }
                });
    }

    private void finishCopy() {
        try (Copy finished = copy.orElseThrow()) {
            if (isNew) {
                log = Optional.of(open(finished.earliest()));
            }
            log.orElseThrow().passCopy(finished);
        }
        copy = Optional.empty();
        isNew = false;
    }

    private LogReader resume(Position position) {
        long stamp = bookmarks.getLong(FILE_STAMP).orElse(0);
        try {
            LogReader reader = open(position);
            if (stamp == 0 || stamp == reader.fileStamp()) {
                return reader;
            }
            reader.close();
        } catch (Refusal refusal) {
            if (refusal.number() != Refusal.LOG_IS_GONE) {
                throw refusal;
            }
        }
        return skipToEnd("the server has purged its binlog from " + position);
    }

    private LogReader skipToEnd(String reason) {
        tables.labels().forEach(label -> tables.hold(label, reason));
        try (Server server = origin.connect()) {
            Position end = server.endOfLog();
            origin.list(server).keySet().forEach(tables::markStale);
            return open(end);
        }
    }

    private LogReader open(Position position) {
        return new LogReader(origin, position, tables, ready::add);
    }
}
