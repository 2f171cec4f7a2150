package dev.tarn.kafka.table;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.connector.option.Options;
import dev.tarn.kafka.client.Cluster;
import java.util.Optional;

/// A table with its options checked.
public record KafkaTable(
        Relation.ConnectorTable declared,
        ChangeMode mode,
        Cluster cluster,
        Topics topics,
        Optional<MessagePart> key,
        MessagePart value,
        Scan scan,
        Delivery delivery) {

    public static KafkaTable of(Relation.ConnectorTable declared, boolean isUpsert) {
        Options options = Connectors.optionsOf(declared);
        var parts = new MessageParts(declared, options, isUpsert);
        Optional<MessagePart> key = parts.key();
        MessagePart value = parts.value(key);
        var table =
                new KafkaTable(
                        declared,
                        isUpsert ? ChangeMode.UPSERT : value.format().mode(),
                        new Cluster(options),
                        Topics.of(options),
                        key,
                        value,
                        Scan.of(options, isUpsert),
                        Delivery.of(options));
        options.refuseOthers();
        return table;
    }
}
