package dev.tarn.mysql.cdc;

import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableStatistics;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.ChangeReader;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.ScanRequest;
import dev.tarn.connector.Source;
import dev.tarn.connector.TableSource;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import java.util.List;
import java.util.Optional;

/// A `mysql-cdc` table as a source.
record CdcSource(Relation.ConnectorTable table, CdcOptions options) implements TableSource {
    private static final long ASSUMED_ROWS = 1_000_000;

    @Override
    public String name() {
        return table.name().toString();
    }

    @Override
    public List<Field> fields() {
        return table.storedFields();
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(ASSUMED_ROWS);
    }

    @Override
    public boolean isBounded() {
        return options.startup() == CdcOptions.Startup.SNAPSHOT;
    }

    @Override
    public ChangeMode mode() {
        return ChangeMode.RETRACT;
    }

    @Override
    public Optional<ChangeReader> follow(ReadRequest request) {
        SharedReplica replica =
                request.shared()
                        .get(
                                List.of(options.login(), options.startup()),
                                SharedReplica.class,
                                () -> new SharedReplica(options, request));
        List<Field> wanted = request.columns().stream().map(fields()::get).toList();
        return Optional.of(replica.add(new CdcReader(replica, options, wanted)));
    }

    @Override
    public Source open(ScanRequest request) {
        throw SqlError.unsupported("reading mysql-cdc outside a stream");
    }
}
