package dev.tarn.mysql.cdc;

import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.mirror.TableChange;
import dev.tarn.connector.mirror.TableShape;
import dev.tarn.connector.mirror.Unfollowable;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.mysql.replica.Origin;
import dev.tarn.mysql.replica.Replica;
import dev.tarn.mysql.replica.Scope;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/// One replica for several readers. It reads on only when they have all taken what it gave them,
/// and keeps its position in the bookmarks of the first.
final class SharedReplica implements Scope {
    private final CdcOptions options;
    private final ReadRequest request;
    private final List<CdcReader> readers = new ArrayList<>();
    private final Map<String, TableShape> shapes = new HashMap<>();
    private Optional<Replica> replica = Optional.empty();
    private boolean hasCaughtUp;

    SharedReplica(CdcOptions options, ReadRequest request) {
        this.options = options;
        this.request = request;
        hasCaughtUp = !request.bookmarks().names().isEmpty();
    }

    CdcReader add(CdcReader reader) {
        assert replica.isEmpty() : "all readers are opened before any is polled";
        readers.add(reader);
        return reader;
    }

    @Override
    public boolean hasDatabase(String database) {
        return readers.stream().anyMatch(reader -> reader.readsDatabase(database));
    }

    @Override
    public Optional<String> labelOf(TableId table) {
        return Optional.of(table.database() + "." + table.table())
                .filter(label -> firstReaderOf(label) < readers.size());
    }

    void advance(Duration patience) {
        if (hasEnded() || readers.stream().anyMatch(CdcReader::hasRows)) {
            return;
        }
        Replica open = replica.orElseGet(this::open);
        try {
            open.poll(patience).ifPresent(change -> apply(change, open));
        } catch (Unfollowable lost) {
            refuse(lost.reasons());
        }
        refuse(open.pauses());
        if (!hasCaughtUp && open.isBetweenTransactions()) {
            readers.forEach(this::requireTable);
            hasCaughtUp = true;
        }
    }

    boolean isBetweenTransactions() {
        return readers.stream().noneMatch(CdcReader::hasRows)
                && replica.map(Replica::isBetweenTransactions).orElse(true);
    }

    boolean hasCaughtUp() {
        return hasCaughtUp && isBetweenTransactions();
    }

    boolean hasEnded() {
        return options.startup() == CdcOptions.Startup.SNAPSHOT && hasCaughtUp();
    }

    void savePosition() {
        replica.ifPresent(Replica::savePosition);
    }

    Optional<Duration> lag() {
        return replica.map(Replica::lag);
    }

    void close() {
        replica.ifPresent(Replica::close);
    }

    private Replica open() {
        var opened =
                new Replica(
                        new Origin(options.login(), this, ZoneOffset.UTC, request.cancellation()),
                        request.bookmarks(),
                        new Replica.Start(
                                options.startup() != CdcOptions.Startup.LATEST_OFFSET,
                                Comparator.comparingInt(this::firstReaderOf)));
        replica = Optional.of(opened);
        shapes.putAll(opened.shapes());
        return opened;
    }

    /// A stream cannot take back rows that it no longer has, as a stored table can.
    private void apply(TableChange change, Replica open) {
        String label = change.table();
        switch (change) {
            case TableChange.Changed(_, Batch rows) -> {
                for (CdcReader reader : readers) {
                    if (rows.rowCount() > 0 && reader.reads(label)) {
                        reader.take(label, Objects.requireNonNull(shapes.get(label)), rows);
                    }
                }
            }
            case TableChange.Reset(_, TableShape shape) -> {
                if (shapes.put(label, shape) != null) {
                    refuse(Map.of(label, "it was truncated, replaced, or altered in its values"));
                }
                if (!open.isTransactional(label)) {
                    refuse(Map.of(label, "its engine is not InnoDB"));
                }
            }
            case TableChange.Altered altered -> shapes.put(label, altered.shape());
            case TableChange.Renamed _, TableChange.Dropped _ -> {
                if (shapes.containsKey(label)) {
                    refuse(Map.of(label, "it was dropped or renamed"));
                }
            }
        }
    }

    private int firstReaderOf(String label) {
        return (int) readers.stream().takeWhile(reader -> !reader.reads(label)).count();
    }

    private void requireTable(CdcReader reader) {
        if (shapes.keySet().stream().noneMatch(reader::reads)) {
            throw SqlError.of(
                    ErrorCode.UNKNOWN_TABLE,
                    "MySQL shows %s no table like %s",
                    options.login().user(),
                    reader.describe());
        }
    }

    private static void refuse(Map<String, String> reasons) {
        reasons.forEach((label, reason) -> {
            throw SqlError.of(ErrorCode.NOT_SUPPORTED, "cannot follow %s: %s", label, reason)
                    .withHint("create the job again, or read from a mirror of the database");
        });
    }
}
