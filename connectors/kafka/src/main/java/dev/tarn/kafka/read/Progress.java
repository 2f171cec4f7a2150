package dev.tarn.kafka.read;

import dev.tarn.connector.Bookmarks;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.kafka.common.TopicPartition;

/// Every partition that a job has met, with a bookmark for each.
final class Progress {
    /// A bookmark that says that the start is fixed, even if there was no partition then.
    private static final String STARTED = "started";

    private final Bookmarks bookmarks;
    private final Map<TopicPartition, Partition> known = new HashMap<>();
    private final Map<TopicPartition, Long> saved = new HashMap<>();

    Progress(Bookmarks bookmarks) {
        this.bookmarks = bookmarks;
        for (String name : bookmarks.names()) {
            if (!name.equals(STARTED)) {
                Partition partition = Partition.parse(bookmarks.get(name).orElseThrow().toString());
                known.put(partition.name, partition);
            }
        }
    }

    boolean hasStarted() {
        return bookmarks.get(STARTED).isPresent();
    }

    /// Takes in the partitions that are new to it.
    void add(
            Survey survey, Map<TopicPartition, Long> starts, Function<TopicPartition, Long> stops) {
        for (TopicPartition name : survey.partitions()) {
            if (!known.containsKey(name)) {
                long start = Objects.requireNonNull(starts.get(name));
                known.put(
                        name,
                        new Partition(
                                name,
                                known.size(),
                                survey.topicIdOf(name),
                                start,
                                stops.apply(name)));
            }
        }
    }

    /// Those of its partitions that the brokers have.
    List<Partition> within(Survey survey) {
        List<Partition> present =
                survey.partitions().stream().filter(known::containsKey).map(known::get).toList();
        for (Partition partition : present) {
            if (!partition.topicId.equals(survey.topicIdOf(partition.name))) {
                throw SqlError.of(
                                ErrorCode.HISTORY_GONE,
                                "topic %s was deleted and made again, so the offsets in it are not"
                                        + " those that were read",
                                partition.name.topic())
                        .withHint("create the job again");
            }
        }
        return present;
    }

    /// Gives the offsets that have moved since the last time.
    Map<TopicPartition, Long> save() {
        bookmarks.put(STARTED, Bytes.EMPTY);
        Map<TopicPartition, Long> moved = new HashMap<>();
        for (Partition partition : known.values()) {
            if (!Objects.equals(saved.put(partition.name, partition.next), partition.next)) {
                bookmarks.put(partition.name.toString(), Bytes.of(partition.format()));
                moved.put(partition.name, partition.next);
            }
        }
        return moved;
    }
}
