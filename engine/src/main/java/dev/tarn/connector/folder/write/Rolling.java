package dev.tarn.connector.folder.write;

import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Semantics;
import java.time.Duration;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// When a stream's file ends and the next begins. No file outlasts its epoch.
///
/// @param interval the longest that a file is to stay open
/// @param inactivity how long a pause in the rows ends it sooner
public record Rolling(long fileBytes, Optional<Duration> interval, Optional<Duration> inactivity) {
    private static final long DEFAULT_FILE_BYTES = 128L << 20;
    private static final Duration DEFAULT_EPOCH = Duration.ofSeconds(1);
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,18})\\s*(?:([kmgt])(?:b|[a-z]{2}bibytes)?|b|bytes)?");

    public static final Rolling DEFAULT =
            new Rolling(DEFAULT_FILE_BYTES, Optional.empty(), Optional.empty());

    public static Rolling of(Options options) {
        // The others are checked at every step.
        options.ignore("sink.rolling-policy.check-interval");
        return new Rolling(
                options.parsed(
                                "sink.rolling-policy.file-size",
                                "a size, such as '128 MB'",
                                Rolling::bytesOf)
                        .orElse(DEFAULT_FILE_BYTES),
                options.duration("sink.rolling-policy.rollover-interval"),
                options.duration("sink.rolling-policy.inactivity-interval"));
    }

    Duration epoch(Semantics job) {
        return Stream.concat(
                        interval.stream(), job.duration(Semantics.CHECKPOINT_INTERVAL).stream())
                .min(Comparator.naturalOrder())
                .orElse(DEFAULT_EPOCH);
    }

    private static @Nullable Long bytesOf(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            return null;
        }
        long count = Long.parseLong(size.group(1));
        int shift = size.group(2) == null ? 0 : 10 * (1 + "kmgt".indexOf(size.group(2)));
        return count > 0 && count <= Long.MAX_VALUE >> shift ? count << shift : null;
    }
}
