package dev.tarn.session.run;

import dev.tarn.bind.scope.Context;
import dev.tarn.bind.scope.Following;
import dev.tarn.bind.scope.Tables;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.TableSource;
import dev.tarn.dialect.Semantics;
import dev.tarn.storage.Snapshot;
import dev.tarn.stream.source.FollowedTable;
import dev.tarn.stream.source.Timeline;
import dev.tarn.syntax.tree.Name;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/// The tables as a stream sees them. It notes which relations the query reads.
public final class StreamedTables implements Tables, Following {
    private final Tables all;
    private final Use use;
    private final InstantSource clock;
    private final boolean seesTemporaries;
    private final Timeline timeline = new Timeline();
    private final Set<TableName> reads = new LinkedHashSet<>();

    public enum Use {
        /// The stream ends, so stored tables are read as they are.
        BOUNDED,
        ENDLESS,
        /// Tables without a key are taken never to lose a row.
        ENDLESS_APPENDS
    }

    /// @param seesTemporaries if not, the query means the same in every session
    public StreamedTables(Tables all, Use use, InstantSource clock, boolean seesTemporaries) {
        this.all = all;
        this.use = use;
        this.clock = clock;
        this.seesTemporaries = seesTemporaries;
    }

    public Context within(Context context) {
        return context.over(this, context.now()).withNewBudget();
    }

    public Timeline timeline() {
        return timeline;
    }

    public List<TableName> reads() {
        return List.copyOf(reads);
    }

    @Override
    public Snapshot snapshot() {
        return all.snapshot();
    }

    @Override
    public TableSource system(Name name, Semantics semantics) {
        return all.system(name, semantics);
    }

    @Override
    public Path folder() {
        return all.folder();
    }

    @Override
    public String temporaryDatabase(String database) {
        return seesTemporaries
                ? all.temporaryDatabase(database)
                : TableName.temporaryDatabase(0, database);
    }

    @Override
    public Optional<Following> following() {
        return Optional.of(this);
    }

    @Override
    public Optional<TableSource> follow(
            Relation.StoredTable table, TableName shownAs, OptionalInt countColumn) {
        return use == Use.BOUNDED
                ? Optional.empty()
                : Optional.of(
                        new FollowedTable(
                                table,
                                shownAs.toString(),
                                countColumn,
                                use == Use.ENDLESS_APPENDS && !table.layout().replaces(),
                                timeline));
    }

    @Override
    public Optional<InstantSource> clock() {
        return Optional.of(clock).filter(_ -> use != Use.BOUNDED);
    }

    @Override
    public void noteRead(TableName relation) {
        reads.add(relation);
    }
}
