package dev.tarn.kafka.read;

import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.kafka.client.Link;
import dev.tarn.kafka.table.Boundary;
import dev.tarn.kafka.table.KafkaTable;
import dev.tarn.vector.Batch;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/// Follows a table's topics. A consumer waits for ever for a broker that has gone, so the brokers
/// are surveyed now and then, which finds that out and finds new partitions too.
final class KafkaReader implements ChangeReader {
    private static final Duration LONGEST_SURVEY_INTERVAL = Duration.ofSeconds(10);

    private final KafkaTable table;
    private final Link link;
    private final RecordDecoder decoder;
    private final Surveyor surveyor;
    private final Progress progress;
    private final Fetcher fetcher;
    private final Optional<GroupReport> report;
    private Optional<Future<Survey>> survey = Optional.empty();
    private long surveyedNanos = System.nanoTime();
    private Map<TopicPartition, Long> moved = Map.of();

    /// A stored job reads nothing until its start is committed. If it failed on its first rows, it
    /// would otherwise choose a later start the next time.
    private boolean mayRead;

    KafkaReader(KafkaTable table, ReadRequest request, RecordDecoder decoder, Link link) {
        this.table = table;
        this.link = link;
        this.decoder = decoder;
        Admin admin = link.newAdmin();
        surveyor = new Surveyor(admin, table.cluster(), table.topics());
        report = table.cluster().group().map(group -> new GroupReport(admin, group));
        progress = new Progress(request.bookmarks());
        fetcher = new Fetcher(link.newConsumer(Optional.empty(), request.batchRows()));
        mayRead = request.jobKey().isEmpty() || progress.hasStarted();

        Survey first = link.call(attempt(), surveyor::survey);
        if (!progress.hasStarted()) {
            start(first);
        }
        // Even without discovery, Flink takes in new partitions when a job starts again.
        follow(first, /* takesNew= */ table.scan().end().isEmpty());
        fetcher.partitions()
                .forEach(each -> each.backlogEnd = first.offsetAt(Boundary.Edge.LATEST, each.name));
    }

    @Override
    public Optional<Chunk> poll(Duration patience) {
        keepWatch();
        try {
            while (mayRead) {
                Optional<Fetcher.Piece> piece = fetcher.take(patience);
                if (piece.isEmpty()) {
                    break;
                }
                Optional<Batch> rows = decoder.decode(piece.get().records());
                if (rows.isPresent()) {
                    return Optional.of(new Chunk(piece.get().partition().split, rows.get()));
                }
                link.checkCancellation();
            }
            return Optional.empty();
        } catch (OffsetOutOfRangeException failure) {
            throw outOfRange(failure.offsetOutOfRangePartitions().entrySet().iterator().next());
        } catch (KafkaException failure) {
            throw table.cluster().failure(attempt(), failure);
        }
    }

    @Override
    public Set<Integer> splits() {
        return fetcher.partitions().stream().map(each -> each.split).collect(Collectors.toSet());
    }

    @Override
    public boolean hasEnded() {
        return table.scan().end().isPresent() && fetcher.partitions().isEmpty();
    }

    @Override
    public boolean hasCaughtUp() {
        return fetcher.partitions().stream().allMatch(Partition::hasCaughtUp);
    }

    @Override
    public void savePosition() {
        moved = progress.save();
    }

    @Override
    public void committed() {
        mayRead = true;
        report.ifPresent(group -> group.add(moved));
    }

    @Override
    public Optional<Duration> lag() {
        List<Partition> behind = fetcher.behind();
        if (behind.isEmpty()) {
            return Optional.of(Duration.ZERO);
        }
        return behind.stream()
                .flatMap(each -> each.lastTimestampMillis.stream().boxed())
                .filter(millis -> millis != ConsumerRecord.NO_TIMESTAMP)
                .min(Comparator.naturalOrder())
                .map(millis -> Duration.ofMillis(Math.max(0, System.currentTimeMillis() - millis)));
    }

    @Override
    public void close() {
        try (link) {
            survey.ifPresent(running -> running.cancel(/* mayInterruptIfRunning= */ true));
            report.ifPresent(GroupReport::flush);
        }
    }

    private void start(Survey first) {
        Map<TopicPartition, Long> starts =
                link.call(attempt(), () -> surveyor.starts(table.scan().start(), first));
        Optional<Map<TopicPartition, Long>> stops =
                table.scan()
                        .end()
                        .map(end -> link.call(attempt(), () -> surveyor.locate(end, first)));
        progress.add(
                first,
                starts,
                name -> stops.map(each -> each.getOrDefault(name, 0L)).orElse(Partition.ENDLESS));
    }

    private void follow(Survey latest, boolean takesNew) {
        if (takesNew) {
            progress.add(latest, latest.earliest(), _ -> Partition.ENDLESS);
        }
        fetcher.assign(progress.within(latest));
    }

    private void keepWatch() {
        Optional<Duration> discovery = table.scan().discovery();
        Duration interval =
                discovery
                        .filter(asked -> asked.compareTo(LONGEST_SURVEY_INTERVAL) < 0)
                        .orElse(LONGEST_SURVEY_INTERVAL);
        if (survey.isEmpty() && System.nanoTime() - surveyedNanos >= interval.toNanos()) {
            survey = Optional.of(link.start(surveyor::survey));
        } else if (survey.isPresent() && survey.get().isDone()) {
            follow(link.await(attempt(), survey.get()), discovery.isPresent());
            survey = Optional.empty();
            surveyedNanos = System.nanoTime();
        }
    }

    private SqlError outOfRange(Map.Entry<TopicPartition, Long> wanted) {
        TopicPartition partition = wanted.getKey();
        Survey now = link.call(attempt(), surveyor::survey);
        fetcher.assign(progress.within(now));
        long earliest = now.earliest().getOrDefault(partition, 0L);
        return wanted.getValue() < earliest
                ? SqlError.of(
                                ErrorCode.HISTORY_GONE,
                                "Kafka has deleted offsets %d to %d of %s before they were read",
                                wanted.getValue(),
                                earliest - 1,
                                partition)
                        .withHint(
                                "to go on without them, start afresh with another"
                                        + " 'scan.startup.mode'")
                : SqlError.of(
                        ErrorCode.HISTORY_GONE,
                        "offset %d of %s is to be read next, but Kafka's log does not reach it",
                        wanted.getValue(),
                        partition);
    }

    private String attempt() {
        return "read " + table.topics();
    }
}
