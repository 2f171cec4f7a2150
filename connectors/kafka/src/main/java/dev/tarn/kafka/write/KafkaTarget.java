package dev.tarn.kafka.write;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.WriteRequest;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.client.Link;
import dev.tarn.kafka.table.Delivery;
import dev.tarn.kafka.table.KafkaTable;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/// A table's topic, as a statement or a job writes to it.
public final class KafkaTarget implements ChangeTarget {
    /// A statement may be one transaction, so it asks for the most that brokers allow by default.
    private static final Duration STATEMENT_TRANSACTION = Duration.ofMinutes(15);

    private final KafkaTable table;
    private final String topic;
    private final RecordEncoder encoder;

    public KafkaTarget(KafkaTable table) {
        this.table = table;
        topic =
                table.topics()
                        .only()
                        .orElseThrow(() ->
                                SqlError.unsupported("writing to " + table.topics())
                                        .withHint("name one 'topic'"));
        encoder = new RecordEncoder(table);
    }

    @Override
    public ChangeMode mode() {
        return table.mode();
    }

    @Override
    public ChangeWriter open(WriteRequest request) {
        return Link.open(table.cluster(), request.cancellation(), link -> writer(link, request));
    }

    private ChangeWriter writer(Link link, WriteRequest request) {
        Delivery delivery = table.delivery();
        Function<Map<String, String>, Sender> senders =
                settings -> new Sender(link, topic, delivery.partition(), settings);
        if (!delivery.isExactlyOnce()) {
            return new DirectWriter(link, senders.apply(Map.of()), encoder)
                    .after(new Outbox(request.bookmarks()));
        }
        String name =
                delivery.prefix() + request.jobKey().orElseGet(() -> "tarn-" + UUID.randomUUID());
        if (request.jobKey().isPresent()) {
            return new OutboxWriter(
                    link,
                    senders.apply(Map.of("transactional.id", name)),
                    encoder,
                    request.bookmarks(),
                    name);
        }
        Map<String, String> settings =
                Map.of(
                        "transactional.id",
                        name,
                        "transaction.timeout.ms",
                        Long.toString(STATEMENT_TRANSACTION.toMillis()));
        return new DirectWriter(link, senders.apply(settings), encoder);
    }
}
