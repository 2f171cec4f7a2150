package dev.tarn.session.mirror;

import dev.tarn.bind.query.rows.Results;
import dev.tarn.catalog.Job;
import dev.tarn.catalog.Relation;
import dev.tarn.connector.Bookmarks;
import dev.tarn.connector.TableSource;
import dev.tarn.connector.mirror.Digest;
import dev.tarn.connector.mirror.MirrorSource;
import dev.tarn.execute.RunningQuery;
import dev.tarn.plan.Plan;
import dev.tarn.plan.QueryPlan;
import dev.tarn.session.listing.Listings;
import dev.tarn.session.run.StatementRun;
import dev.tarn.storage.Edit;
import dev.tarn.storage.scan.Reading;
import dev.tarn.stream.state.Ledger;
import dev.tarn.stream.state.StateStore;
import dev.tarn.type.Field;
import dev.tarn.type.IntegerType;
import dev.tarn.type.TextType;
import dev.tarn.type.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// CHECK DATABASE.
record MirrorCheck(StatementRun run, Job job) {
    static final List<Field> FIELDS =
            List.of(
                    new Field("table", TextType.VARCHAR, false),
                    new Field("status", TextType.VARCHAR, false),
                    new Field("source_rows", IntegerType.BIGINT, true),
                    new Field("mirror_rows", IntegerType.BIGINT, true),
                    new Field("paused", TextType.VARCHAR, true));

    QueryPlan compare() {
        Map<String, Digest> mirrored = new HashMap<>();
        for (Relation relation : run.context().catalog().relations(job.database().orElseThrow())) {
            if (relation instanceof Relation.StoredTable table) {
                mirrored.put(table.name().table(), digestOf(table));
            }
        }
        try (StateStore states = Following.statesOf(run, job);
                Edit reading = run.edit("CHECK")) {
            states.use(Ledger.within(reading, run.store()));
            Optional<Bookmarks> position =
                    Optional.of(states.bookmarks(Following.READER)).filter(_ -> !job.isStopped());
            List<List<Value>> rows =
                    MirrorStatements.sourceOf(job, run.cancellation())
                            .compare(mirrored, position)
                            .stream()
                            .sorted(Comparator.comparing(MirrorSource.Comparison::table))
                            .map(found -> row(found, mirrored))
                            .toList();
            return new Listings(run.context()).table(FIELDS, rows);
        }
    }

    private List<Value> row(MirrorSource.Comparison found, Map<String, Digest> mirrored) {
        return List.of(
                Value.of(found.table()),
                Value.of(found.isEqual() ? "ok" : "differs"),
                found.sourceRows().map(Value::of).orElse(Value.NULL),
                Optional.ofNullable(mirrored.get(found.table()))
                        .map(digest -> Value.of(digest.rowCount()))
                        .orElse(Value.NULL),
                Optional.ofNullable(job.mirror().pauses().get(found.table()))
                        .map(Value::of)
                        .orElse(Value.NULL));
    }

    private Digest digestOf(Relation.StoredTable table) {
        TableSource rows = run.context().tables().snapshot().read(table, Reading.Plain.CURRENT);
        Plan.Scan scan = Plan.Scan.of(rows, run.context().ids());
        Digest digest = Digest.ofEmpty(table.fields());
        try (RunningQuery query =
                run.start(Results.of(scan, scan.outputs().subList(0, table.fields().size())))) {
            for (var batch = query.next(); batch.isPresent(); batch = query.next()) {
                digest = digest.plus(batch.get());
            }
        }
        return digest;
    }
}
