package dev.tarn.bench.worker;

import dev.tarn.bench.auctions.Event;
import dev.tarn.bench.auctions.Traffic;
import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import dev.tarn.vector.VectorBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Gatherers;

/// Serves events from batches that were made before the job read its first one. It claims to have
/// no end, so that the job commits as it goes, as it would from Kafka.
record EventSource(List<Field> fields, Traffic traffic, Duration linger) implements TableSource {
    /// Static, because the engine makes its own instances of a connector.
    private static final Map<Traffic, List<Batch>> BATCHES = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "nexmark";
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(traffic.eventCount());
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public boolean isStream() {
        return true;
    }

    @Override
    public Source open(ScanRequest request) {
        throw SqlError.unsupported("reading a nexmark table outside a stream");
    }

    @Override
    public Optional<ChangeReader> follow(ReadRequest request) {
        List<Batch> batches = BATCHES.computeIfAbsent(traffic, _ -> generate(request.batchRows()));
        return Optional.of(new EventReader(batches.iterator(), request.columns(), linger));
    }

    private List<Batch> generate(int batchRows) {
        List<Batch> batches =
                traffic.events()
                        .gather(Gatherers.windowFixed(batchRows))
                        .map(this::batchOf)
                        .toList();
        System.gc();
        return batches;
    }

    private Batch batchOf(List<Event> events) {
        List<VectorBuilder> columns =
                fields.stream()
                        .map(field -> VectorBuilder.of(field.type(), events.size()))
                        .toList();
        for (Event event : events) {
            columns.getFirst().appendBoxed((long) event.kind().ordinal());
            List<Object> row = event.fields().stream().map(EventSource::contentOf).toList();
            for (Event.Kind kind : Event.Kind.values()) {
                columns.get(1 + kind.ordinal()).appendBoxed(kind == event.kind() ? row : null);
            }
        }
        return Batch.of(events.size(), columns.stream().map(VectorBuilder::build).toList());
    }

    private static Object contentOf(Object field) {
        return switch (field) {
            case String text -> Bytes.of(text);
            case Instant time -> time.toEpochMilli() * 1000;
            default -> field;
        };
    }
}
