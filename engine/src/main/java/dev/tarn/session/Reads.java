package dev.tarn.session;

import dev.tarn.bind.query.QueryBinder;
import dev.tarn.bind.scope.FileFormats;
import dev.tarn.connector.file.FileFormat;
import dev.tarn.connector.file.Output;
import dev.tarn.error.SqlError;
import dev.tarn.plan.QueryPlan;
import dev.tarn.session.listing.Inspections;
import dev.tarn.session.listing.Listings;
import dev.tarn.session.mirror.MirrorStatements;
import dev.tarn.session.run.Result;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.run.Streams;
import dev.tarn.session.write.WriteJob;
import dev.tarn.syntax.tree.Inspection;
import dev.tarn.syntax.tree.MirrorStatement;
import dev.tarn.syntax.tree.Statement;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/// The statements that give rows, each as a query plan.
record Reads(StatementRun run) {
    /// Runs nothing. Empty if the statement gives no rows.
    Optional<QueryPlan> plan(Statement statement) {
        return Optional.ofNullable(
                switch (statement) {
                    case Statement.Select select -> new Streams(run).select(select.query());
                    case Statement.Explain explain -> new Explaining(run, explain).estimate();
                    case Statement.Formatted formatted ->
                            new Listings(run.context()).text(formatted.format().text(), "");
                    case MirrorStatement.Check _ -> new MirrorStatements(run).describeCheck();
                    case Inspection inspection ->
                            new Inspections(run.context(), run.settings()).plan(inspection);
                    default -> null;
                });
    }

    /// Empty if the statement gives no rows.
    Optional<Result> start(Statement statement) {
        return switch (statement) {
            case Statement.Explain explain ->
                    Optional.of(run.document(new Explaining(run, explain).answer()));
            case Statement.Formatted formatted -> Optional.of(run.document(inFormat(formatted)));
            default -> plan(statement).map(run::rows);
        };
    }

    /// One cell with the text of all the rows.
    private QueryPlan inFormat(Statement.Formatted formatted) {
        String name = formatted.format().text();
        QueryPlan query =
                WriteJob.bounded(
                        new QueryBinder(run.context()).bind(formatted.query()), "a format");
        var text = new ByteArrayOutputStream();
        if (name.equalsIgnoreCase("Null")) {
            run.readAll(query);
        } else if (name.matches("(?i)parquet|orc")) {
            throw SqlError.unsupported("FORMAT " + name + " without INTO OUTFILE")
                    .movedTo(formatted.format().span());
        } else {
            FileFormat format = new FileFormats(run.context()).clickHouse(Optional.of(name), "");
            run.write(query, () -> format.write(new Output("the result", text), query.fields()));
        }
        return new Listings(run.context())
                .text(name, text.toString(StandardCharsets.UTF_8).replaceFirst("\n\\z", ""));
    }
}
