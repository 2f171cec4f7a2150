package dev.tarn.connector.message;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.text.record.BadRows;
import dev.tarn.connector.text.record.Chunk;
import dev.tarn.connector.text.record.Lines;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.parse.Ascii;
import dev.tarn.type.Bytes;
import dev.tarn.vector.Batch;
import java.util.Arrays;
import java.util.function.Consumer;

/// Decodes each line of a chunk as a message.
record LinesMorsel(Chunk chunk, MessageDecoder decoder, int batchRows, BadRows badRows)
        implements Morsel {
    @Override
    public void read(Consumer<Batch> out) {
        byte[] bytes = chunk.bytes();
        long line = chunk.firstLine();
        for (int start = 0; start < bytes.length; line++) {
            int end = Lines.end(bytes, start, bytes.length);
            try {
                if (Ascii.start(bytes, start, end) < end) {
                    decoder.decode(new Bytes(bytes, start, end - start));
                }
            } catch (SqlError bad) {
                badRows.add(
                        new BadRows.BadRow(
                                chunk.file(),
                                line,
                                line - chunk.firstLine() + 1,
                                bad.within(Chunk.place(chunk.file(), line)),
                                Bytes.of(Arrays.copyOfRange(bytes, start, end))));
            }
            if (decoder.rowCount() >= batchRows) {
                emit(decoder.take(), out);
            }
            start = Lines.next(bytes, end);
        }
        emit(decoder.take(), out);
    }

    /// A message may have any number of rows. They are never cut between the two of an update.
    private void emit(Batch rows, Consumer<Batch> out) {
        long[] weights = rows.weights().orElseThrow().values();
        for (int from = 0; from < weights.length; ) {
            int to = Math.min(weights.length, from + batchRows);
            if (to < weights.length && weights[to - 1] < 0 && weights[to] > 0) {
                to += to - from > 1 ? -1 : 1;
            }
            out.accept(rows.slice(from, to));
            from = to;
        }
    }
}
