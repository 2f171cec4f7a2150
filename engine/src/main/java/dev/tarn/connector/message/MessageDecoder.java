package dev.tarn.connector.message;

import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import dev.tarn.vector.Batch;
import org.jspecify.annotations.Nullable;

/// Collects the rows of messages into a batch. One thread uses it, for any number of batches.
public final class MessageDecoder {
    @FunctionalInterface
    interface MessageReader {
        /// Adds the rows of a message. It may fail with some of them added, or half of one.
        void read(@Nullable Bytes message);
    }

    private final PendingRows rows;
    private final MessageReader reader;
    private final boolean ignoresErrors;

    MessageDecoder(PendingRows rows, MessageReader reader, boolean ignoresErrors) {
        this.rows = rows;
        this.reader = reader;
        this.ignoresErrors = ignoresErrors;
    }

    /// Appends the rows of a message, whose bytes it neither keeps nor changes.
    ///
    /// @param message null for a tombstone, which has no rows, except for one NULL in the `raw`
    ///   format
    /// @return how many rows were appended
    /// @throws SqlError with the cause but not the place, if the message is bad and errors are not
    ///   ignored. Nothing has then been appended, and the next message may follow.
    public int decode(@Nullable Bytes message) {
        int before = rows.count();
        try {
            reader.read(message);
        } catch (SqlError bad) {
            rows.truncate(before);
            if (!ignoresErrors) {
                throw bad;
            }
        }
        return rows.count() - before;
    }

    /// The number of rows that wait to be taken.
    public int rowCount() {
        return rows.count();
    }

    /// Takes back the rows after the first `rowCount`, as when another part of their message is
    /// bad.
    public void truncate(int rowCount) {
        rows.truncate(rowCount);
    }

    /// The rows since the last call. They have weights unless the format only appends.
    public Batch take() {
        return rows.take();
    }
}
