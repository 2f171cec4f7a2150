package dev.tarn.kafka.write;

import dev.tarn.kafka.client.Link;
import dev.tarn.type.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// Sends messages to one topic. Its methods block, and are for the thread of its link.
final class Sender {
    private final KafkaProducer<byte[], byte[]> producer;
    private final String topic;
    private final Optional<Integer> partition;
    private final boolean usesTransactions;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private boolean isInTransaction;

    /// Connects, and ends any transaction that an earlier producer of its name has left open.
    ///
    /// @param settings of the producer, which uses transactions if they name it
    Sender(Link link, String topic, Optional<Integer> partition, Map<String, String> settings) {
        this.topic = topic;
        this.partition = partition;
        producer = link.newProducer(settings);
        usesTransactions = settings.containsKey("transactional.id");
        link.call(attempt(), () -> producer.partitionsFor(topic));
        if (usesTransactions) {
            link.run(attempt(), producer::initTransactions);
        }
    }

    String topic() {
        return topic;
    }

    String attempt() {
        return "write to topic " + topic;
    }

    /// Waits only while the producer's buffer is full.
    void send(List<Message> messages) {
        begin();
        for (Message message : messages) {
            var record =
                    new ProducerRecord<>(
                            topic,
                            partition.orElse(null),
                            message.timestampMillis().isPresent()
                                    ? message.timestampMillis().getAsLong()
                                    : null,
                            message.key().map(Bytes::toArray).orElse(null),
                            message.value().map(Bytes::toArray).orElse(null),
                            message.headers());
            var _ = producer.send(record, (_, refusal) -> failure.compareAndSet(null, refusal));
            check();
        }
    }

    void send(ConsumerGroupMetadata group, Map<TopicPartition, OffsetAndMetadata> offsets) {
        begin();
        producer.sendOffsetsToTransaction(offsets, group);
    }

    /// Returns when the brokers have all that was sent.
    void flush() {
        producer.flush();
        check();
    }

    void commit() {
        if (isInTransaction) {
            producer.commitTransaction();
            isInTransaction = false;
        }
    }

    private void begin() {
        if (usesTransactions && !isInTransaction) {
            producer.beginTransaction();
            isInTransaction = true;
        }
    }

    private void check() {
        if (failure.get() != null) {
            throw new KafkaException(failure.get());
        }
    }
}
