package dev.tarn.kafka.write;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.client.Link;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/// Writes a stored job's rows exactly once.
///
/// Kafka's clients cannot take up a transaction after a crash. So an epoch's messages are committed
/// in the database first, and then sent in one transaction with a marker: the epoch's number, as
/// the metadata of an offset in a consumer group of the job's own. After a crash the marker says
/// whether they arrived.
final class OutboxWriter implements ChangeWriter {
    private static final String EPOCH = "epoch";
    private static final Duration LEAST_EPOCH = Duration.ofMillis(100);

    /// Brokers forget an offset some days after it was committed. An old marker is written again
    /// before anything depends on it.
    private static final Duration MARKER_LIFE = Duration.ofMinutes(10);

    private final Link link;
    private final Sender sender;
    private final RecordEncoder encoder;
    private final Bookmarks bookmarks;
    private final Outbox outbox;
    private final TopicPartition markerPlace;
    private final ConsumerGroupMetadata group;
    private final List<List<Message>> pages = new ArrayList<>();
    private long epoch;
    private OptionalLong markedNanos = OptionalLong.empty();

    /// @param sender has fenced the job's earlier producer, so that the marker can no longer change
    OutboxWriter(
            Link link,
            Sender sender,
            RecordEncoder encoder,
            Bookmarks bookmarks,
            String groupName) {
        this.link = link;
        this.sender = sender;
        this.encoder = encoder;
        this.bookmarks = bookmarks;
        outbox = new Outbox(bookmarks);
        epoch = bookmarks.getLong(EPOCH).orElse(0);
        markerPlace = new TopicPartition(sender.topic(), 0);
        KafkaConsumer<byte[], byte[]> consumer = link.newConsumer(Optional.of(groupName), 1);
        group = consumer.groupMetadata();
        recover(link.call(sender.attempt(), () -> readMarker(consumer)));
    }

    @Override
    public void write(Batch changes) {
        pages.add(encoder.encode(changes));
    }

    @Override
    public void prepare() {
        outbox.clear();
        if (pages.isEmpty()) {
            return;
        }
        if (markedNanos.isEmpty()
                || System.nanoTime() - markedNanos.getAsLong() > MARKER_LIFE.toNanos()) {
            send(List.of());
        }
        for (int number = 0; number < pages.size(); number++) {
            outbox.put(number, pages.get(number));
        }
        epoch++;
        bookmarks.putLong(EPOCH, epoch);
    }

    @Override
    public void publish() {
        if (!pages.isEmpty()) {
            send(List.copyOf(pages));
            pages.clear();
        }
    }

    @Override
    public Duration leastEpoch() {
        return LEAST_EPOCH;
    }

    @Override
    public void close() {
        link.close();
    }

    private Optional<Long> readMarker(KafkaConsumer<byte[], byte[]> consumer) {
        try (consumer) {
            return Optional.ofNullable(consumer.committed(Set.of(markerPlace)).get(markerPlace))
                    .map(OffsetAndMetadata::metadata)
                    .filter(text -> text.matches("\\d{1,18}"))
                    .map(Long::valueOf);
        }
    }

    private void recover(Optional<Long> marker) {
        List<List<Message>> left = outbox.pages();
        if (marker.filter(sent -> sent > epoch).isPresent()) {
            throw inDoubt("a later copy of this database has written to it");
        }
        if (left.isEmpty() || marker.equals(Optional.of(epoch))) {
            return;
        }
        if (marker.isEmpty()) {
            throw inDoubt("Kafka no longer knows whether the job's last messages arrived");
        }
        send(left);
    }

    private SqlError inDoubt(String reason) {
        return SqlError.of(
                        ErrorCode.HISTORY_GONE,
                        "cannot %s exactly once: %s",
                        sender.attempt(),
                        reason)
                .withHint(
                        "to go on and perhaps repeat messages, set 'sink.delivery-guarantee' ="
                                + " 'at-least-once'");
    }

    private void send(List<List<Message>> messages) {
        var marker = new OffsetAndMetadata(0, Long.toString(epoch));
        link.run(
                sender.attempt(),
                () -> {
                    messages.forEach(sender::send);
                    sender.send(group, Map.of(markerPlace, marker));
                    sender.commit();
                });
        markedNanos = OptionalLong.of(System.nanoTime());
    }
}
