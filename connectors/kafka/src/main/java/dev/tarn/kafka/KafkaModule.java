package dev.tarn.kafka;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.StreamModule;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.file.ConnectorModules;
import dev.tarn.kafka.read.KafkaSource;
import dev.tarn.kafka.table.KafkaTable;
import dev.tarn.kafka.write.KafkaTarget;
import java.util.Set;

/// The connectors `kafka` and `upsert-kafka`.
public final class KafkaModule implements StreamModule {
    private static final String UPSERT = "upsert-kafka";

    public KafkaModule() {
        ConnectorModules.quietenLogging();
    }

    @Override
    public Set<String> names() {
        return Set.of("kafka", UPSERT);
    }

    @Override
    public TableSource source(String connector, Relation.ConnectorTable table) {
        return new KafkaSource(KafkaTable.of(table, connector.equals(UPSERT)));
    }

    @Override
    public ChangeTarget target(String connector, Relation.ConnectorTable table) {
        return new KafkaTarget(KafkaTable.of(table, connector.equals(UPSERT)));
    }
}
