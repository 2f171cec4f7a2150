package dev.tarn.stream.source;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredColumn;
import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.storage.scan.Reading;
import dev.tarn.storage.scan.RowFact;
import dev.tarn.storage.scan.StoredSource;
import dev.tarn.storage.table.TableData;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.Bytes;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/// Reads what has become of a stored table since the commit that it last saw: first the rows that
/// have gone, and then those that have come.
final class TableReader implements ChangeReader {
    private static final String COMMIT = "commit";
    private static final String TABLE = "table";
    private static final String COLUMNS = "columns";

    private final FollowedTable source;
    private final ReadRequest request;
    private final Deque<Supplier<List<Batch>>> morsels = new ArrayDeque<>();
    private final Deque<Batch> batches = new ArrayDeque<>();
    private OptionalLong position;
    private boolean mustSave;

    TableReader(FollowedTable source, ReadRequest request) {
        this.source = source;
        this.request = request;
        position = request.bookmarks().getLong(COMMIT);
        if (request.bookmarks().getLong(TABLE).orElse(source.table().id()) != source.table().id()) {
            throw replaced();
        }
        // Otherwise a row would be taken back with other values than it was read with.
        List<String> earlier =
                request.bookmarks().get(COLUMNS).stream()
                        .flatMap(ids -> ids.toString().lines())
                        .toList();
        if (!source.onlyAppends() && !columnIds().containsAll(earlier)) {
            throw SqlError.of(
                            ErrorCode.CONFLICT,
                            "a column of %s has been replaced or retyped since the job last read"
                                    + " it",
                            source.name())
                    .withHint("create the job again");
        }
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        if (isBetweenTransactions() && position.orElse(-1) < source.timeline().through()) {
            begin();
        }
        while (batches.isEmpty() && !morsels.isEmpty()) {
            batches.addAll(morsels.remove().get());
        }
        mustSave |= !batches.isEmpty();
        return Optional.ofNullable(batches.poll()).map(rows -> new Chunk(0, rows));
    }

    @Override
    public boolean hasEnded() {
        return false;
    }

    @Override
    public boolean hasCaughtUp() {
        return position.isPresent() && isBetweenTransactions();
    }

    @Override
    public boolean isBetweenTransactions() {
        return morsels.isEmpty() && batches.isEmpty();
    }

    /// Not after every commit, since saving it is a commit too.
    @Override
    public void savePosition() {
        if (mustSave) {
            request.bookmarks().putLong(COMMIT, position.orElseThrow());
            request.bookmarks().putLong(TABLE, source.table().id());
            request.bookmarks().put(COLUMNS, Bytes.of(String.join("\n", columnIds())));
            mustSave = false;
        }
    }

    @Override
    public void close() {}

    private boolean isSource(Relation relation) {
        return relation instanceof Relation.StoredTable table && table.id() == source.table().id();
    }

    private SqlError replaced() {
        return SqlError.of(
                        ErrorCode.CONFLICT,
                        "%s has been replaced since the job last read it",
                        source.name())
                .withHint("create the job again");
    }

    private List<String> columnIds() {
        return request.columns().stream()
                .map(field -> String.valueOf(source.table().layout().columns().get(field).id()))
                .toList();
    }

    private void begin() {
        Timeline timeline = source.timeline();
        // A job must not go on with a table that it would not find after a restart.
        if (request.jobKey().isPresent()
                && timeline.snapshot()
                        .catalog()
                        .get(source.table().name())
                        .filter(this::isSource)
                        .isEmpty()) {
            throw replaced();
        }
        TableData data = timeline.snapshot().data(source.table());
        OptionalLong after =
                LongStream.concat(position.stream(), timeline.unchangedThrough().stream()).max();
        position = OptionalLong.of(timeline.through());
        if (after.isEmpty()) {
            mustSave = true;
            plan(data, Reading.Plain.CURRENT, 1, _ -> true);
            return;
        }
        var changes = new Reading.Changes(after.getAsLong(), timeline.through());
        timeline.snapshot().checkKept(source.table(), changes);
        mustSave |= data.horizon().commit() > request.bookmarks().getLong(COMMIT).orElse(0);
        plan(data, changes, -1, added -> added <= changes.after());
        plan(data, changes, 1, added -> added > changes.after());
    }

    /// @param isWanted tests the commit that added a row
    private void plan(TableData data, Reading reading, int sign, LongPredicate isWanted) {
        List<Integer> columns =
                new ArrayList<>(
                        IntStream.concat(
                                        request.columns().stream().mapToInt(Integer::intValue),
                                        source.countColumn().stream())
                                .map(field -> positionIn(data, field))
                                .boxed()
                                .toList());
        columns.add(RowFact.ADDED.positionIn(data.layout()));
        try (Source scan =
                new StoredSource(source.name(), data, reading)
                        .open(
                                new ScanRequest(
                                        columns,
                                        List.of(),
                                        request.batchRows(),
                                        new Cancellation()))) {
            Stream.generate(scan::claim)
                    .takeWhile(Optional::isPresent)
                    .map(Optional::orElseThrow)
                    .forEach(morsel ->
                            morsels.add(() -> {
                                List<Batch> read = new ArrayList<>();
                                morsel.read(batch -> {
                                    long[] added = Changes.longs(batch.column(columns.size() - 1));
                                    int[] wanted =
                                            Changes.where(
                                                    added.length, row -> isWanted.test(added[row]));
                                    if (wanted.length > 0) {
                                        read.add(weighted(batch.filter(wanted), sign));
                                    }
                                });
                                return read;
                            }));
        }
    }

    private Batch weighted(Batch rows, int sign) {
        int width = request.columns().size();
        Batch values = Changes.columns(rows, 0, width);
        if (source.countColumn().isPresent()) {
            return Changes.weighted(
                    values,
                    Arrays.stream(Changes.longs(rows.column(width)))
                            .map(count -> sign * count)
                            .toArray());
        }
        if (sign < 0 && source.onlyAppends()) {
            throw SqlError.of(
                            ErrorCode.INVALID_STATEMENT,
                            "rows of %s were deleted or changed, and what the job writes to takes"
                                    + " only new rows",
                            source.name())
                    .withHint("create the job again, or write to a table with a primary key");
        }
        return sign < 0 ? Changes.retracting(values) : values;
    }

    /// Other columns may have been added or dropped since the query was bound.
    private int positionIn(TableData data, int field) {
        StoredColumn column = source.table().layout().columns().get(field);
        if (data.layout().columns().stream().noneMatch(each -> each.id() == column.id())) {
            throw SqlError.of(
                    ErrorCode.CONFLICT,
                    "the column %s of %s was dropped or retyped",
                    column.field().name(),
                    source.name());
        }
        return data.layout().positionOf(column.id());
    }
}
