package dev.tarn.connector.folder.write;

import dev.tarn.connector.option.Options;
import dev.tarn.error.SqlError;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// Flink's `sink.partition-commit`: an empty file that tells others that a partition is complete.
///
/// @param time if there is one, the delay counts from it, by the watermark. Otherwise it counts
///   from the partition's first row, by the clock.
public record PartitionCommit(String fileName, Duration delay, Optional<PartitionTime> time) {
    public static final List<String> PREFIXES =
            List.of("sink.partition-commit.", "partition.time-extractor.");

    private static final String POLICY = "sink.partition-commit.policy.kind";
    private static final String FILE_NAME = "sink.partition-commit.success-file.name";
    private static final String TRIGGER = "sink.partition-commit.trigger";

    /// Empty if the options name no policy.
    public static Optional<PartitionCommit> of(Map<String, String> properties) {
        Map<String, String> own = new HashMap<>(properties);
        own.keySet()
                .removeIf(name ->
                        PREFIXES.stream().noneMatch(name.toLowerCase(Locale.ROOT)::startsWith));
        var options = new Options("the filesystem connector", own);
        options.ignore(
                "sink.partition-commit.policy.class",
                "sink.partition-commit.policy.class.parameters");
        String fileName = options.text(FILE_NAME).orElse("_SUCCESS");
        if (!fileName.matches("[._]\\w[\\w.-]*")) {
            // Any other would be read as data.
            throw options.invalid(FILE_NAME, "a file's name that starts with _ or .");
        }
        PartitionTime time = PartitionTime.of(options);
        var commit =
                new PartitionCommit(
                        fileName,
                        options.duration("sink.partition-commit.delay").orElse(Duration.ZERO),
                        switch (options.text(TRIGGER)
                                .orElse("process-time")
                                .toLowerCase(Locale.ROOT)) {
                            case "process-time" -> Optional.empty();
                            case "partition-time" -> Optional.of(time);
                            default ->
                                    throw options.invalid(
                                            TRIGGER, "process-time or partition-time");
                        });
        Optional<String> policies = options.text(POLICY);
        for (String policy : policies.map(text -> text.split(",", -1)).orElse(new String[0])) {
            if (!policy.strip().equalsIgnoreCase("success-file")) {
                throw SqlError.unsupported("the partition commit policy \"" + policy.strip() + "\"")
                        .withHint("the one policy is success-file");
            }
        }
        options.rejectOthers();
        return policies.map(_ -> commit);
    }
}
