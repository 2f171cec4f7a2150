package dev.tarn.connector;

import dev.tarn.type.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/// What a job needs of a source that it follows.
///
/// @param columns positions among the source's fields, in the order wanted; perhaps none
/// @param bookmarks the reader's own, as the last commit left them
/// @param jobKey the same whenever one stored job starts, and no other job's. A job in the
///   foreground has none, since it never resumes.
/// @param rejects takes the messages that cannot be read. Without it, one is an error that says
///   where it lies.
/// @param scanner reads an ordinary source on the job's threads
/// @param shared the same for all of the job's readers, which are all opened before any is polled
public record ReadRequest(
        List<Integer> columns,
        int batchRows,
        Bookmarks bookmarks,
        Optional<String> jobKey,
        Optional<Consumer<Reject>> rejects,
        Function<TableSource, ChangeReader> scanner,
        Shared shared,
        Cancellation cancellation) {
    /// A message that could not be read.
    ///
    /// @param position such as `orders-3 offset 17`
    public record Reject(String position, Bytes message, String reason) {}
}
