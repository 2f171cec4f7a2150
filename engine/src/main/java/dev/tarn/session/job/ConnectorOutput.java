package dev.tarn.session.job;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.WriteRequest;
import dev.tarn.session.write.WriteJob;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.Field;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Writes changes to a table outside the database.
final class ConnectorOutput implements Output {
    private final Relation.ConnectorTable table;
    private final ChangeTarget target;
    private final Supplier<WriteRequest> request;
    private Optional<ChangeWriter> writer = Optional.empty();

    ConnectorOutput(
            Relation.ConnectorTable table, ChangeTarget target, Supplier<WriteRequest> request) {
        this.table = table;
        this.target = target;
        this.request = request;
    }

    static List<Integer> keyOf(Relation.ConnectorTable table) {
        List<String> names = table.storedFields().stream().map(Field::name).toList();
        return table.design().primaryKey().stream().map(names::indexOf).toList();
    }

    @Override
    public void begin() {
        writer = writer.or(() -> Optional.of(target.open(request.get())));
    }

    @Override
    public void write(Batch changes, WriteJob epoch) {
        boolean byKey = target.mode() == ChangeMode.UPSERT && changes.weights().isPresent();
        writer.orElseThrow()
                .write(
                        Changes.singly(
                                byKey
                                        ? Latest.of(table.storedFields(), changes, keyOf(table))
                                        : changes));
    }

    @Override
    public void advance(long watermark) {
        writer.orElseThrow().advance(watermark);
    }

    @Override
    public void prepare() {
        writer.orElseThrow().prepare();
    }

    @Override
    public void publish() {
        writer.orElseThrow().publish();
    }

    @Override
    public Duration leastEpoch() {
        return writer.orElseThrow().leastEpoch();
    }

    @Override
    public void close() {
        writer.ifPresent(ChangeWriter::close);
    }
}
