package dev.tarn.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.catalog.ConnectorDesign;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.StoredSql;
import dev.tarn.catalog.TableColumn;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.Cancellation;
import dev.tarn.connector.ChangeWriter;
import dev.tarn.connector.UnsavedBookmarks;
import dev.tarn.connector.WriteRequest;
import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/// A job's writer, left at each point at which a crash can find it.
class RecoveryTest extends KafkaCase {
    private final UnsavedBookmarks bookmarks = new UnsavedBookmarks();
    private String topic;

    @Test
    void sendsWhatWasCommittedOnce() throws Exception {
        topic = "recovered";
        broker.createTopic(topic, 1);
        prepare("a", /* publishes= */ false);
        assertThat(broker.values(topic)).isEmpty();
        prepare("b", /* publishes= */ true);
        var copy = bookmarks.copy();
        prepare("c", /* publishes= */ true);
        Eventually.holds(() -> assertThat(broker.values(topic)).containsExactly("a", "b", "c"));

        assertThatThrownBy(() -> writer(copy, "exactly-once"))
                .hasMessageContaining("a later copy of this database");
    }

    @Test
    void doesNotGuessOnceTheMarkerIsGone() throws Exception {
        topic = "forgotten";
        broker.createTopic(topic, 1);
        prepare("a", /* publishes= */ false);
        Eventually.holds(() -> broker.admin.deleteConsumerGroups(List.of(topic)).all().get());
        assertThatThrownBy(() -> writer(bookmarks, "exactly-once"))
                .hasMessageContaining("no longer knows");

        try (ChangeWriter writer = writer(bookmarks, "at-least-once")) {
            writer.prepare();
        }
        assertThat(broker.values(topic)).containsExactly("a");
    }

    private void prepare(String value, boolean publishes) {
        try (ChangeWriter writer = writer(bookmarks, "exactly-once")) {
            writer.write(Batch.of(1, List.of(ConstantVector.of(Value.of(value), 1))));
            writer.prepare();
            if (publishes) {
                writer.publish();
            }
        }
    }

    private ChangeWriter writer(Bookmarks saved, String guarantee) {
        Map<String, String> options =
                Map.of(
                        "connector",
                        "kafka",
                        "topic",
                        topic,
                        "format",
                        "raw",
                        "properties.bootstrap.servers",
                        broker.address,
                        "sink.delivery-guarantee",
                        guarantee);
        var table =
                new Relation.ConnectorTable(
                        new TableName("default", topic),
                        List.of(TableColumn.of(new Field("v", TextType.VARCHAR, true))),
                        new StoredSql("", Semantics.of(Dialect.FLINK), "default"),
                        ConnectorDesign.of(options),
                        Optional.empty());
        return new KafkaModule()
                .target("kafka", table)
                .open(
                        new WriteRequest(
                                saved, Optional.of(topic), Optional.empty(), new Cancellation()));
    }
}
