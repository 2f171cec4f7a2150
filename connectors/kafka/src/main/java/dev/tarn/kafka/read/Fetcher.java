package dev.tarn.kafka.read;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/// Fetches the messages of some partitions, and moves each on as its messages are taken.
final class Fetcher {
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Partition> assigned = new HashMap<>();
    private final Deque<Piece> fetched = new ArrayDeque<>();

    /// @param records none if there were only the markers of transactions, or aborted messages
    /// @param next the offset after all of those
    record Piece(Partition partition, List<ConsumerRecord<byte[], byte[]>> records, long next) {}

    Fetcher(KafkaConsumer<byte[], byte[]> consumer) {
        this.consumer = consumer;
    }

    /// The partitions that have not ended.
    Collection<Partition> partitions() {
        return assigned.values();
    }

    void assign(List<Partition> partitions) {
        Set<TopicPartition> before = Set.copyOf(assigned.keySet());
        assigned.clear();
        partitions.stream()
                .filter(each -> !each.hasEnded())
                .forEach(each -> assigned.put(each.name, each));
        if (assigned.keySet().equals(before)) {
            return;
        }
        fetched.removeIf(piece -> !assigned.containsKey(piece.partition().name));
        consumer.assign(assigned.keySet());
        assigned.values().stream()
                .filter(each -> !before.contains(each.name))
                .forEach(each -> consumer.seek(each.name, each.next));
    }

    /// The next piece that has messages.
    Optional<Piece> take(Duration patience) {
        if (assigned.isEmpty()) {
            LockSupport.parkNanos(patience.toNanos());
        } else if (fetched.isEmpty()) {
            fetch(patience);
        }
        while (!fetched.isEmpty()) {
            Piece piece = fetched.remove();
            Partition partition = piece.partition();
            partition.next = piece.next();
            if (partition.hasEnded()) {
                assigned.remove(partition.name);
                consumer.pause(List.of(partition.name));
            }
            if (!piece.records().isEmpty()) {
                partition.lastTimestampMillis =
                        OptionalLong.of(piece.records().getLast().timestamp());
                return Optional.of(piece);
            }
        }
        return Optional.empty();
    }

    /// The partitions that are known to have more messages.
    List<Partition> behind() {
        Set<Partition> waiting = fetched.stream().map(Piece::partition).collect(Collectors.toSet());
        return assigned.values().stream()
                .filter(each ->
                        !each.hasCaughtUp()
                                || waiting.contains(each)
                                || consumer.currentLag(each.name).orElse(0) > 0)
                .toList();
    }

    private void fetch(Duration patience) {
        ConsumerRecords<byte[], byte[]> answer = consumer.poll(patience);
        answer.nextOffsets()
                .forEach((name, next) -> {
                    Partition partition = Objects.requireNonNull(assigned.get(name));
                    List<ConsumerRecord<byte[], byte[]>> records = answer.records(name);
                    fetched.add(
                            next.offset() <= partition.stop
                                    ? new Piece(partition, records, next.offset())
                                    : new Piece(
                                            partition,
                                            records.stream()
                                                    .takeWhile(
                                                            each -> each.offset() < partition.stop)
                                                    .toList(),
                                            partition.stop));
                });
    }
}
