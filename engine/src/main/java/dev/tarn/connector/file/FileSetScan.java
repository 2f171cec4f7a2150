package dev.tarn.connector.file;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LazyVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/// Reads the groups of a [FileSet] in turn. One whose constants the request rules out is not
/// opened.
final class FileSetScan implements Source {
    private final FileSet table;
    private final ScanRequest request;

    /// For each of the table's fields, its position among the stored ones, or among the constants.
    private final int[] storedPositions;

    private final int[] constantPositions;
    private final List<FileSet.Group> groups;
    private final Set<Reading> open = ConcurrentHashMap.newKeySet();
    private Optional<Reading> current = Optional.empty();
    private int begun;

    FileSetScan(FileSet table, ScanRequest request) {
        this.table = table;
        this.request = request;
        storedPositions = table.fields().stream().mapToInt(table.storedFields()::indexOf).toArray();
        constantPositions =
                table.fields().stream()
                        .mapToInt(field -> table.constants().indexOf(field.name()))
                        .toArray();
        groups = wantedGroups();
    }

    @Override
    public Optional<Morsel> claim() {
        while (true) {
            Optional<Morsel> morsel = current.flatMap(Reading::claim);
            if (morsel.isPresent()) {
                return morsel;
            }
            current.ifPresent(Reading::release);
            current = Optional.empty();
            if (begun == groups.size()) {
                return Optional.empty();
            }
            request.cancellation().check();
            current = Optional.of(new Reading(groups.get(begun++)));
            open.add(current.get());
        }
    }

    @Override
    public OptionalDouble progress() {
        double left = current.map(reading -> 1 - reading.rows.progress().orElse(0)).orElse(0.0);
        return OptionalDouble.of((begun - left) / Math.max(1, groups.size()));
    }

    @Override
    public void close() {
        List.copyOf(open).forEach(Reading::close);
    }

    /// Neighbours that differ in no constant that is asked for are read as one.
    private List<FileSet.Group> wantedGroups() {
        List<ScanRequest.ColumnRange> ranges = request.ranges().get();
        List<FileSet.Group> wanted = new ArrayList<>();
        for (FileSet.Group group : table.groups()) {
            if (group.files().isEmpty()
                    || !ranges.stream().allMatch(range -> mayMatch(group, range))) {
                continue;
            }
            if (wanted.isEmpty() || !asked(wanted.getLast()).equals(asked(group))) {
                wanted.add(new FileSet.Group(group.values(), new ArrayList<>()));
            }
            wanted.getLast().files().addAll(group.files());
        }
        return wanted;
    }

    private List<Value> asked(FileSet.Group group) {
        return request.columns().stream()
                .filter(column -> constantPositions[column] >= 0)
                .map(column -> group.values().get(constantPositions[column]))
                .toList();
    }

    private boolean mayMatch(FileSet.Group group, ScanRequest.ColumnRange range) {
        int position = constantPositions[range.column()];
        return position < 0 || range.mayHold(group.values().get(position));
    }

    private ScanRequest storedRequest() {
        return new ScanRequest(
                request.columns().stream()
                        .map(column -> storedPositions[column])
                        .filter(position -> position >= 0)
                        .toList(),
                () ->
                        request.ranges().get().stream()
                                .filter(range -> storedPositions[range.column()] >= 0)
                                .map(range ->
                                        new ScanRequest.ColumnRange(
                                                storedPositions[range.column()],
                                                range.low(),
                                                range.high(),
                                                range.members()))
                                .toList(),
                request.batchRows(),
                request.cancellation(),
                request.rejects());
    }

    /// One group's source, which is closed as soon as it is used up and its morsels are done.
    private final class Reading {
        private final FileSet.Group group;
        private final Source rows;
        private final AtomicInteger users = new AtomicInteger(1);

        Reading(FileSet.Group group) {
            this.group = group;
            rows = table.read(group.files()).open(storedRequest());
        }

        Optional<Morsel> claim() {
            Optional<Morsel> claimed = rows.claim();
            claimed.ifPresent(_ -> users.incrementAndGet());
            return claimed.map(morsel ->
                    out -> {
                        try {
                            morsel.read(batch -> out.accept(withConstants(batch)));
                        } finally {
                            release();
                        }
                    });
        }

        void release() {
            if (users.decrementAndGet() == 0) {
                close();
            }
        }

        void close() {
            if (open.remove(this)) {
                rows.close();
            }
        }

        private Batch withConstants(Batch stored) {
            List<LazyVector> columns = new ArrayList<>();
            int next = 0;
            for (int column : request.columns()) {
                columns.add(
                        constantPositions[column] < 0
                                ? stored.lazyColumn(next++)
                                : ConstantVector.of(
                                        group.values().get(constantPositions[column]),
                                        stored.rowCount()));
            }
            return stored.withColumns(columns);
        }
    }
}
