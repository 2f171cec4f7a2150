package dev.tarn.mysql.cdc;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.StreamModule;
import dev.tarn.connector.TableSource;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.Set;

/// The connector `mysql-cdc`.
public final class CdcModule implements StreamModule {
    @Override
    public Set<String> names() {
        return Set.of("mysql-cdc");
    }

    @Override
    public TableSource source(String connector, Relation.ConnectorTable table) {
        if (!table.metadataColumns().isEmpty()) {
            throw SqlError.unsupported("METADATA of the mysql-cdc connector");
        }
        return new CdcSource(table, CdcOptions.of(table));
    }

    @Override
    public ChangeTarget target(String connector, Relation.ConnectorTable table) {
        throw SqlError.of(
                ErrorCode.INVALID_STATEMENT,
                "cannot write to table \"%s\": the mysql-cdc connector only produces rows",
                table.name().table());
    }
}
