package dev.tarn.kafka.read;

import dev.tarn.kafka.table.Boundary;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/// The partitions that a table's topics have at one moment.
record Survey(
        Map<String, Uuid> topicIds,
        Map<TopicPartition, Long> earliest,
        Map<TopicPartition, Long> latest) {
    /// In the order of their topics and numbers.
    List<TopicPartition> partitions() {
        return earliest.keySet().stream()
                .sorted(
                        Comparator.comparing(TopicPartition::topic)
                                .thenComparingInt(TopicPartition::partition))
                .toList();
    }

    Uuid topicIdOf(TopicPartition partition) {
        return Objects.requireNonNull(topicIds.get(partition.topic()));
    }

    long offsetAt(Boundary.Edge edge, TopicPartition partition) {
        return Objects.requireNonNull(
                (edge == Boundary.Edge.EARLIEST ? earliest : latest).get(partition));
    }
}
