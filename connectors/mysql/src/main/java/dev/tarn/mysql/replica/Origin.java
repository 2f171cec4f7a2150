package dev.tarn.mysql.replica;

import dev.tarn.connector.Cancellation;
import dev.tarn.mysql.binlog.Server;
import dev.tarn.mysql.schema.TableId;
import dev.tarn.mysql.wire.Login;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/// The tables of a server that a replica follows.
///
/// @param zone for the types of instants
public record Origin(Login login, Scope scope, ZoneId zone, Cancellation cancellation) {
    public Server connect() {
        return new Server(login, cancellation);
    }

    /// The tables in its scope, by label.
    public Map<String, TableId> list(Server server) {
        Map<String, TableId> tables = new TreeMap<>();
        for (List<String> database : server.connection().query("SHOW DATABASES")) {
            if (!scope.hasDatabase(database.getFirst())) {
                continue;
            }
            String sql = "SHOW FULL TABLES FROM " + TableId.quoted(database.getFirst());
            for (List<String> row : server.connection().query(sql)) {
                var id = new TableId(database.getFirst(), row.getFirst());
                if (Set.of("BASE TABLE", "SYSTEM VERSIONED").contains(row.get(1))) {
                    scope.labelOf(server.ignoresCase() ? id.inLowerCase() : id)
                            .ifPresent(label -> tables.put(label, id));
                }
            }
        }
        return tables;
    }
}
