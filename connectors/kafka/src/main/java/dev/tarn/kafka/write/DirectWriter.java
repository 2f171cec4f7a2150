package dev.tarn.kafka.write;

import dev.tarn.connector.ChangeWriter;
import dev.tarn.kafka.client.Link;
import dev.tarn.vector.Batch;
import java.util.List;

/// Sends rows as they come, with a transaction for each epoch if the sender uses them. That is
/// exactly once for a statement, which never resumes, and at least once for a stored job.
record DirectWriter(Link link, Sender sender, RecordEncoder encoder) implements ChangeWriter {
    /// Sends what the job may have left unsent when it still wrote exactly once.
    DirectWriter after(Outbox outbox) {
        outbox.pages().forEach(this::send);
        outbox.clear();
        return this;
    }

    @Override
    public void write(Batch changes) {
        send(encoder.encode(changes));
    }

    @Override
    public void prepare() {
        link.run(sender.attempt(), sender::flush);
    }

    @Override
    public void publish() {
        link.run(sender.attempt(), sender::commit);
    }

    @Override
    public void close() {
        link.close();
    }

    private void send(List<Message> messages) {
        link.run(sender.attempt(), () -> sender.send(messages));
    }
}
