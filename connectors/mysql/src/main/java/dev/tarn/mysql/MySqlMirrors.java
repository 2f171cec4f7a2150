package dev.tarn.mysql;

import dev.tarn.connector.Cancellation;
import dev.tarn.connector.mirror.MirrorModule;
import dev.tarn.connector.mirror.MirrorSource;
import dev.tarn.mysql.replica.Origin;
import dev.tarn.mysql.replica.Scope;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.wire.Login;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/// The engine MaterializedMySQL.
public final class MySqlMirrors implements MirrorModule {
    @Override
    public MirrorSource source(List<String> arguments, ZoneId zone, Cancellation cancellation) {
        Login login = Login.of(arguments.get(0), arguments.get(2), arguments.get(3));
        var database = new WholeDatabase(arguments.get(1));
        return new MirroredDatabase(database.name, new Origin(login, database, zone, cancellation));
    }

    private record WholeDatabase(String name) implements Scope {
        @Override
        public boolean hasDatabase(String database) {
            return database.equals(name);
        }

        @Override
        public Optional<String> labelOf(TableId table) {
            return hasDatabase(table.database()) ? Optional.of(table.table()) : Optional.empty();
        }
    }
}
