package dev.tarn.mysql;

import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.mirror.Digest;
import dev.tarn.connector.mirror.MirrorReader;
import dev.tarn.connector.mirror.MirrorSource;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.error.Suggestions;
import dev.tarn.expression.Comparison;
import dev.tarn.mysql.binlog.Binlog;
import dev.tarn.mysql.binlog.Server;
import dev.tarn.mysql.replica.Comparer;
import dev.tarn.mysql.replica.Origin;
import dev.tarn.mysql.replica.Replica;
import dev.tarn.mysql.wire.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// One database of a server, as a mirror reads it.
record MirroredDatabase(String name, Origin origin) implements MirrorSource {
    @Override
    public Set<String> check() {
        return Refusal.reporting(() -> {
            try (Server server = origin.connect()) {
                server.checkSettings();
                server.checkLogged(name);
                requireDatabase(server);
                Set<String> tables = origin.list(server).keySet();
                new Binlog(server, server.endOfLog()).close();
                return tables;
            }
        });
    }

    @Override
    public MirrorReader follow(Bookmarks bookmarks) {
        return new Replica(origin, bookmarks, Replica.Start.WITH_ROWS);
    }

    @Override
    public List<Comparison> compare(Map<String, Digest> mirrored, Optional<Bookmarks> position) {
        return Refusal.reporting(() -> new Comparer(origin, mirrored).compare(position));
    }

    private void requireDatabase(Server server) {
        // The log has the names in lower case on a server that ignores case.
        List<String> known =
                server.connection().query("SHOW DATABASES").stream()
                        .map(List::getFirst)
                        .map(found -> server.ignoresCase() ? found.toLowerCase(Locale.ROOT) : found)
                        .toList();
        if (!known.contains(name)) {
            throw SqlError.of(
                            ErrorCode.UNKNOWN_DATABASE,
                            "the server shows %s no database \"%s\"",
                            origin.login().user(),
                            name)
                    .withHint(
                            Suggestions.didYouMean(name, known)
                                    .orElse("if it exists, GRANT SELECT on it"));
        }
    }
}
