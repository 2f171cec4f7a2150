package dev.tarn.session.mirror;

import dev.tarn.catalog.Catalog;
import dev.tarn.catalog.CatalogChange;
import dev.tarn.catalog.Job;
import dev.tarn.catalog.MirrorState;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.mirror.MirrorReader;
import dev.tarn.connector.mirror.TableChange;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.system.JobStatus;
import dev.tarn.session.write.WriteJob;
import dev.tarn.storage.Edit;
import dev.tarn.stream.state.Ledger;
import dev.tarn.stream.state.StateStore;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// Follows a source from the mirror's last commit, an epoch at a time, until something goes wrong.
final class Following {
    /// Whose bookmarks say where the source's reader stands.
    static final String READER = "source";

    /// Transactions that come this close together share a commit.
    private static final Duration GATHERING = Duration.ofMillis(15);

    private static final Duration LONGEST_EPOCH = Duration.ofSeconds(1);
    private static final Duration PATIENCE = Duration.ofMillis(50);

    private final StatementRun run;
    private final Job job;
    private final Map<String, String> toPause;
    private final MirrorFigures figures = new MirrorFigures();

    /// @param toPause by table, why. It is emptied once a commit has recorded that.
    Following(StatementRun run, Job job, Map<String, String> toPause) {
        this.run = run;
        this.job = job;
        this.toPause = toPause;
    }

    /// Ends only by throwing.
    void run(Consumer<JobStatus> report) {
        try (StateStore states = statesOf(run, job);
                MirrorReader reader = open(states)) {
            while (true) {
                report.accept(figures.status(reader.lag(), latest().mirror().pauses()));
                runEpoch(states, reader);
                toPause.clear();
            }
        }
    }

    static StateStore statesOf(StatementRun run, Job job) {
        return run.host()
                .workshop(
                        TableName.stateDatabase(job.id()),
                        run.cancellation(),
                        /* keepsLittle= */ true)
                .states();
    }

    private MirrorReader open(StateStore states) {
        run.refresh();
        try (Edit reading = run.edit("MIRROR")) {
            states.use(Ledger.within(reading, run.store()));
            figures.restore(states.bookmarks("counts"));
            return MirrorStatements.sourceOf(job, run.cancellation())
                    .follow(states.bookmarks(READER));
        }
    }

    private void runEpoch(StateStore states, MirrorReader reader) {
        MirrorState before = latest().mirror();
        before.toCopy().stream()
                .filter(table -> !toPause.containsKey(table))
                .forEach(reader::copyAgain);
        toPause.forEach(reader::pause);
        Optional<TableChange> first = awaitChange(reader, before);
        run.refresh();
        try (var epoch = new WriteJob(run, "MIRROR", new Span(0, 0))) {
            String database = job.database().orElseThrow();
            epoch.edit().asMirrorOf(database);
            states.use(Ledger.within(epoch.edit(), run.store()));
            var tables = new MirrorEdit(run, database, epoch);
            first.ifPresent(change -> gather(change, reader, tables));
            tables.flush();
            reader.savePosition();
            figures.save(states.bookmarks("counts"));
            Map<String, String> pauses = reader.pauses();
            if (!states.hasChanges() && first.isEmpty() && before.toCopy().isEmpty()) {
                return;
            }
            epoch.define(latest -> noting(latest, pauses, before.toCopy()));
            states.save();
            tables.commit();
        }
    }

    /// Gives the first change of an epoch, or none if it is time for an epoch anyway.
    private Optional<TableChange> awaitChange(MirrorReader reader, MirrorState before) {
        long startNanos = System.nanoTime();
        while (true) {
            run.cancellation().check();
            Optional<TableChange> change = reader.poll(PATIENCE);
            if (change.isPresent()) {
                return change;
            }
            if (reader.isBetweenTransactions()
                    && (since(startNanos).compareTo(LONGEST_EPOCH) > 0
                            || !latest().mirror().toCopy().isEmpty()
                            || !reader.pauses().equals(before.pauses()))) {
                return Optional.empty();
            }
        }
    }

    private void gather(TableChange first, MirrorReader reader, MirrorEdit tables) {
        long startNanos = System.nanoTime();
        Optional<TableChange> change = Optional.of(first);
        while (true) {
            run.cancellation().check();
            change.ifPresent(figures::count);
            change.ifPresent(tables::apply);
            Duration elapsed = since(startNanos);
            if (!reader.isBetweenTransactions()) {
                change = reader.poll(PATIENCE);
            } else if (change.isEmpty() || elapsed.compareTo(LONGEST_EPOCH) > 0) {
                return;
            } else {
                Duration left = GATHERING.minus(elapsed);
                change = reader.poll(left.isNegative() ? Duration.ZERO : left);
            }
        }
    }

    private static Duration since(long startNanos) {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    private List<CatalogChange> noting(
            Catalog catalog, Map<String, String> pauses, Set<String> copied) {
        Job now = in(catalog);
        Set<String> left = new HashSet<>(now.mirror().toCopy());
        left.removeAll(copied);
        Job next = now.with(new MirrorState(pauses, left));
        return next.equals(now)
                ? List.of()
                : List.of(new CatalogChange.SetJob(job.name(), Optional.of(next)));
    }

    private Job latest() {
        return in(run.store().catalog());
    }

    private Job in(Catalog catalog) {
        return catalog.current(job)
                .orElseThrow(() -> SqlError.of(ErrorCode.CONFLICT, "the mirror has been dropped"));
    }
}
