package dev.tarn.kafka.read;

import java.util.OptionalLong;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/// A partition that is being read, and how far.
final class Partition {
    static final long ENDLESS = Long.MAX_VALUE;

    final TopicPartition name;
    final int split;

    /// Tells its topic from an earlier one of the same name.
    final Uuid topicId;

    /// The first offset that is not to be read.
    final long stop;

    /// The first offset that has not been given to the job.
    long next;

    /// Its end when the reader was opened.
    long backlogEnd;

    OptionalLong lastTimestampMillis = OptionalLong.empty();

    Partition(TopicPartition name, int split, Uuid topicId, long next, long stop) {
        this.name = name;
        this.split = split;
        this.topicId = topicId;
        this.next = next;
        this.stop = stop;
    }

    static Partition parse(String text) {
        String[] words = text.split(" ", -1);
        return new Partition(
                new TopicPartition(words[0], Integer.parseInt(words[1])),
                Integer.parseInt(words[2]),
                Uuid.fromString(words[3]),
                Long.parseLong(words[4]),
                Long.parseLong(words[5]));
    }

    /// The text of its bookmark.
    String format() {
        return name.topic()
                + " "
                + name.partition()
                + " "
                + split
                + " "
                + topicId
                + " "
                + next
                + " "
                + stop;
    }

    boolean hasEnded() {
        return next >= stop;
    }

    boolean hasCaughtUp() {
        return hasEnded() || next >= backlogEnd;
    }
}
