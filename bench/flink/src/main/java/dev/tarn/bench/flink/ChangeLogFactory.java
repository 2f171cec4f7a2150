package dev.tarn.bench.flink;

import dev.tarn.bench.worker.ChangeLog;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.connector.sink.abilities.SupportsPartitioning;
import org.apache.flink.table.factories.DynamicTableSinkFactory;
import org.apache.flink.table.types.logical.RowType;

/// The connector `change-log`.
public final class ChangeLogFactory implements DynamicTableSinkFactory {
    private record Table(LoggedSink sink) implements DynamicTableSink, SupportsPartitioning {
        /// A table that is made `LIKE` a partitioned one is partitioned too.
        @Override
        public void applyStaticPartition(Map<String, String> partition) {}

        @Override
        public ChangelogMode getChangelogMode(ChangelogMode requested) {
            return ChangelogMode.all();
        }

        @Override
        public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
            return SinkV2Provider.of(sink);
        }

        @Override
        public DynamicTableSink copy() {
            return this;
        }

        @Override
        public String asSummaryString() {
            return ChangeLog.CONNECTOR;
        }
    }

    @Override
    public String factoryIdentifier() {
        return ChangeLog.CONNECTOR;
    }

    @Override
    public Set<ConfigOption<?>> requiredOptions() {
        return Set.of();
    }

    @Override
    public Set<ConfigOption<?>> optionalOptions() {
        return Set.of();
    }

    @Override
    public DynamicTableSink createDynamicTableSink(Context context) {
        return new Table(
                new LoggedSink(
                        (RowType) context.getPhysicalRowDataType().getLogicalType(),
                        Objects.requireNonNull(
                                context.getCatalogTable().getOptions().get("path"))));
    }
}
