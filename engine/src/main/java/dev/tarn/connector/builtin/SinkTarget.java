package dev.tarn.connector.builtin;

import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.TableSink;
import dev.tarn.connector.WriteRequest;
import dev.tarn.vector.Batch;
import java.util.function.Function;

/// A sink with nothing to commit, such as `print`, as a job writes to it.
record SinkTarget(Function<WriteRequest, TableSink> sinks) implements ChangeTarget {
    @Override
    public ChangeMode mode() {
        return ChangeMode.RETRACT;
    }

    @Override
    public ChangeWriter open(WriteRequest request) {
        TableSink sink = sinks.apply(request);
        return new ChangeWriter() {
            @Override
            public void write(Batch changes) {
                sink.encode(changes).append();
            }

            @Override
            public void prepare() {}

            @Override
            public void publish() {}

            @Override
            public void close() {
                sink.close();
            }
        };
    }
}
