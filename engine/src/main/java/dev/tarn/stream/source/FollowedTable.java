package dev.tarn.stream.source;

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
import java.util.OptionalInt;

/// A stored table as a source: its rows, and then the changes of each later commit.
///
/// @param countColumn for the rows of a view, the position of how often each is there
/// @param onlyAppends whether it is taken never to lose a row. It fails if it does.
public record FollowedTable(
        Relation.StoredTable table,
        String name,
        OptionalInt countColumn,
        boolean onlyAppends,
        Timeline timeline)
        implements TableSource {
    /// The same for every table, since the layout of a job's state must not depend on when it
    /// starts.
    private static final long ASSUMED_ROWS = 1_000_000;

    @Override
    public List<Field> fields() {
        return table.layout().fields();
    }

    @Override
    public TableStatistics statistics() {
        return TableStatistics.ofRows(ASSUMED_ROWS);
    }

    @Override
    public boolean isBounded() {
        return false;
    }

    @Override
    public boolean isRepeatable() {
        return true;
    }

    @Override
    public ChangeMode mode() {
        return onlyAppends ? ChangeMode.APPEND : ChangeMode.RETRACT;
    }

    @Override
    public Optional<ChangeReader> follow(ReadRequest request) {
        return Optional.of(new TableReader(this, request));
    }

    @Override
    public Source open(ScanRequest request) {
        throw SqlError.unsupported("following " + name + " in this kind of statement");
    }
}
