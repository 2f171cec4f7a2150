package dev.tarn.bench.worker;

import dev.tarn.bench.auctions.Traffic;
import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeTarget;
import dev.tarn.connector.StreamModule;
import dev.tarn.connector.TableSource;
import dev.tarn.error.SqlError;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;

/// Tarn's source `nexmark` and its sink `change-log`.
public final class BenchConnectors implements StreamModule {
    @Override
    public Set<String> names() {
        return Set.of("nexmark", ChangeLog.CONNECTOR);
    }

    @Override
    public TableSource source(String connector, Relation.ConnectorTable table) {
        if (connector.equals(ChangeLog.CONNECTOR)) {
            throw SqlError.unsupported("reading a change-log table");
        }
        return new EventSource(
                table.storedFields(),
                Traffic.of(table.properties()),
                Traffic.lingerOf(table.properties()));
    }

    @Override
    public ChangeTarget target(String connector, Relation.ConnectorTable table) {
        if (!connector.equals(ChangeLog.CONNECTOR)) {
            throw SqlError.unsupported("writing to a nexmark table");
        }
        Path folder = Path.of(Objects.requireNonNull(table.properties().get("path")));
        return new LoggedTarget(table.storedFields(), folder);
    }
}
