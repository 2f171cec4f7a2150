package dev.tarn.connector.text.record;

import dev.tarn.connector.ReadRequest;
import dev.tarn.error.SqlError;
import dev.tarn.type.Bytes;
import java.util.function.Consumer;

/// Takes the rows that one scan leaves out, one at a time and in the order of the input.
public interface BadRows extends AutoCloseable {
    /// A record that could not be read.
    ///
    /// @param position how many records, good and bad, the scan had met with this one
    record BadRow(String file, long line, long position, SqlError cause, Bytes text) {}

    /// A splitter that can go on after a malformed record, as those of a format with bad rows must.
    interface Resuming extends TextFormat.Splitter {
        /// Where the next record starts in the chunk.
        int position();

        /// The line on which the next record starts.
        long line();
    }

    static BadRows rejectingTo(Consumer<ReadRequest.Reject> taker) {
        return row ->
                taker.accept(
                        new ReadRequest.Reject(
                                Chunk.place(row.file(), row.line()),
                                row.text(),
                                row.cause().reason()));
    }

    /// Notes the row, or ends the scan by throwing.
    void add(BadRow row);

    /// Called if the whole input has been read.
    default void finish() {}

    @Override
    default void close() {}
}
