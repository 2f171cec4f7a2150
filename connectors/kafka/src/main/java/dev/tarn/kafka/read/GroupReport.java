package dev.tarn.kafka.read;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/// Tells a consumer group how far a job has come, for tools that watch its lag. The job never
/// depends on it, so nothing waits for it and a failure is passed over.
final class GroupReport {
    private final Admin admin;
    private final String group;
    private final Map<TopicPartition, OffsetAndMetadata> untold = new HashMap<>();
    private KafkaFuture<?> telling = KafkaFuture.completedFuture(true);

    GroupReport(Admin admin, String group) {
        this.admin = admin;
        this.group = group;
    }

    void add(Map<TopicPartition, Long> offsets) {
        offsets.forEach(
                (partition, offset) -> untold.put(partition, new OffsetAndMetadata(offset)));
        if (telling.isDone()) {
            flush();
        }
    }

    void flush() {
        if (!untold.isEmpty()) {
            telling = admin.alterConsumerGroupOffsets(group, Map.copyOf(untold)).all();
            untold.clear();
        }
    }
}
