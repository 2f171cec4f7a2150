package dev.tarn.connector.folder.read;

import dev.tarn.type.Bytes;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// How much of one file has been given.
///
/// @param checksum of as many bytes as `version` has
record FilePosition(
        ListedFile.Version version,
        long checksum,
        long rowCount,
        long rejectCount,
        boolean isDone) {
    static FilePosition parse(Bytes saved) {
        String[] words = saved.toString().split(" ", -1);
        return new FilePosition(
                new ListedFile.Version(Long.parseLong(words[0]), Instant.parse(words[1])),
                Long.parseLong(words[2]),
                Long.parseLong(words[3]),
                Long.parseLong(words[4]),
                Boolean.parseBoolean(words[5]));
    }

    Bytes toBytes() {
        return Bytes.of(
                Stream.of(
                                version.byteCount(),
                                version.modified(),
                                checksum,
                                rowCount,
                                rejectCount,
                                isDone)
                        .map(String::valueOf)
                        .collect(Collectors.joining(" ")));
    }

    boolean isAtStart() {
        return rowCount == 0 && rejectCount == 0;
    }
}
