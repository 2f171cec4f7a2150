package dev.tarn.kafka.read;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.client.Cluster;
import dev.tarn.kafka.table.Boundary;
import dev.tarn.kafka.table.Topics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/// Asks the brokers about partitions and offsets. Every method waits for their answer.
record Surveyor(Admin admin, Cluster cluster, Topics topics) {
    Survey survey() throws ExecutionException, InterruptedException {
        Collection<String> names =
                switch (topics) {
                    case Topics.Named named -> named.names();
                    case Topics.Matching(Pattern pattern) ->
                            admin.listTopics().names().get().stream()
                                    .filter(pattern.asMatchPredicate())
                                    .toList();
                };
        Map<String, Uuid> topicIds = new HashMap<>();
        List<TopicPartition> partitions = new ArrayList<>();
        for (Map.Entry<String, KafkaFuture<TopicDescription>> answer :
                admin.describeTopics(names).topicNameValues().entrySet()) {
            String name = answer.getKey();
            try {
                TopicDescription topic = answer.getValue().get();
                topicIds.put(name, topic.topicId());
                topic.partitions()
                        .forEach(
                                each -> partitions.add(new TopicPartition(name, each.partition())));
            } catch (ExecutionException failure) {
                throw cluster.failure("read topic " + name, failure);
            }
        }
        return new Survey(
                topicIds,
                offsets(partitions, OffsetSpec.earliest()),
                offsets(partitions, OffsetSpec.latest()));
    }

    Map<TopicPartition, Long> starts(Boundary start, Survey survey)
            throws ExecutionException, InterruptedException {
        // As in Flink, a partition that the list leaves out starts where the group left it.
        Map<TopicPartition, Long> starts = new HashMap<>(survey.earliest());
        if (start instanceof Boundary.Specific && cluster.group().isPresent()) {
            starts.putAll(committed(survey));
        }
        starts.putAll(locate(start, survey));
        return starts;
    }

    /// A boundary of specific offsets has only the partitions that it lists.
    Map<TopicPartition, Long> locate(Boundary boundary, Survey survey)
            throws ExecutionException, InterruptedException {
        return switch (boundary) {
            case Boundary.Edge.EARLIEST -> survey.earliest();
            case Boundary.Edge.LATEST -> survey.latest();
            case Boundary.Time(long millis) -> {
                Map<TopicPartition, Long> found =
                        offsets(survey.partitions(), OffsetSpec.forTimestamp(millis));
                found.replaceAll((partition, offset) ->
                        offset < 0 ? survey.offsetAt(Boundary.Edge.LATEST, partition) : offset);
                yield found;
            }
            case Boundary.Group group -> {
                Map<TopicPartition, Long> found = committed(survey);
                for (TopicPartition partition : survey.partitions()) {
                    found.computeIfAbsent(
                            partition,
                            _ ->
                                    survey.offsetAt(
                                            group.otherwise()
                                                    .orElseThrow(() -> noOffset(partition)),
                                            partition));
                }
                yield found;
            }
            case Boundary.Specific specific -> listed(specific, survey);
        };
    }

    private Map<TopicPartition, Long> listed(Boundary.Specific specific, Survey survey) {
        Map<TopicPartition, Long> found = new HashMap<>();
        specific.offsetOfPartition()
                .forEach((number, offset) -> {
                    var partition = new TopicPartition(topics.only().orElseThrow(), number);
                    if (!survey.earliest().containsKey(partition)) {
                        throw SqlError.of(
                                ErrorCode.INVALID_ARGUMENT,
                                "%s has no partition %d",
                                topics,
                                number);
                    }
                    found.put(partition, offset);
                });
        return found;
    }

    private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec wanted)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> found = new HashMap<>();
        admin.listOffsets(
                        partitions.stream().collect(Collectors.toMap(each -> each, _ -> wanted)),
                        new ListOffsetsOptions(cluster.isolation()))
                .all()
                .get()
                .forEach((partition, answer) -> found.put(partition, answer.offset()));
        return found;
    }

    private Map<TopicPartition, Long> committed(Survey survey)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> found = new HashMap<>();
        admin.listConsumerGroupOffsets(cluster.group().orElseThrow())
                .partitionsToOffsetAndMetadata()
                .get()
                .forEach((partition, answer) -> {
                    if (answer != null && survey.earliest().containsKey(partition)) {
                        found.put(partition, answer.offset());
                    }
                });
        return found;
    }

    private SqlError noOffset(TopicPartition partition) {
        return SqlError.of(
                        ErrorCode.INVALID_ARGUMENT,
                        "the group %s has committed no offset for %s",
                        cluster.group().orElseThrow(),
                        partition)
                .withHint(
                        "choose another mode than group-offsets, or start by"
                                + " 'properties.auto.offset.reset'");
    }
}
