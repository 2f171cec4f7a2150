package dev.tarn.connector.builtin;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.UnsavedBookmarks;
import dev.tarn.connector.WriteRequest;
import dev.tarn.vector.Batch;
import java.util.Optional;

/// A [ChangeTarget] as a plain statement writes to it: in one epoch, with nothing to resume.
record TargetSink(ChangeWriter writer) implements TableSink {
    static TableSink open(ChangeTarget target, Cancellation cancellation) {
        var request =
                new WriteRequest(
                        new UnsavedBookmarks(), Optional.empty(), Optional.empty(), cancellation);
        return new TargetSink(target.open(request));
    }

    @Override
    public int blockRows() {
        return 1;
    }

    @Override
    public Write encode(Batch block) {
        Batch rows = block.loaded();
        return () -> writer.write(rows);
    }

    @Override
    public void commit() {
        writer.prepare();
        writer.publish();
    }

    @Override
    public void close() {
        writer.close();
    }
}
