package dev.tarn.session.job;

import dev.tarn.bind.InsertBinder;
import dev.tarn.catalog.Relation;
import dev.tarn.catalog.TableName;
import dev.tarn.connector.BatchSource;
import dev.tarn.connector.ReadRequest;
import dev.tarn.connector.builtin.Connectors;
import dev.tarn.dialect.Dialect;
import dev.tarn.error.Span;
import dev.tarn.session.define.Definitions;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.write.WriteJob;
import dev.tarn.syntax.Parser;
import dev.tarn.syntax.Spelling;
import dev.tarn.syntax.tree.Ddl;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.QualifiedName;
import dev.tarn.type.BinaryType;
import dev.tarn.type.Bytes;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Vectors;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// Collects the messages that sources cannot read, for the tables that their options name.
final class Rejects {
    private static final String COLUMNS =
            "source VARCHAR, position VARCHAR, message VARBINARY, reason VARCHAR";
    private static final List<Field> FIELDS =
            List.of(
                    new Field("source", TextType.VARCHAR, false),
                    new Field("position", TextType.VARCHAR, false),
                    new Field("message", BinaryType.VARBINARY, false),
                    new Field("reason", TextType.VARCHAR, false));

    private final StatementRun run;
    private final Map<TableName, List<List<Bytes>>> waiting = new LinkedHashMap<>();

    Rejects(StatementRun run) {
        this.run = run;
    }

    /// The table lies in the database of its source.
    Optional<Consumer<ReadRequest.Reject>> of(Relation.Table source) {
        return Connectors.rejectsTable(source)
                .map(name -> {
                    List<List<Bytes>> rows =
                            waiting.computeIfAbsent(
                                    new TableName(source.name().shownDatabase(), name),
                                    _ -> new ArrayList<>());
                    return reject ->
                            rows.add(
                                    List.of(
                                            Bytes.of(source.name().toString()),
                                            Bytes.of(reject.position()),
                                            reject.message(),
                                            Bytes.of(reject.reason())));
                });
    }

    void createTables() {
        var spelling = new Spelling(Dialect.TARN);
        for (TableName name : waiting.keySet()) {
            String sql =
                    "CREATE TABLE IF NOT EXISTS %s.%s (%s, rejected_at TIMESTAMP_LTZ DEFAULT now())"
                            .formatted(
                                    spelling.name(name.database()),
                                    spelling.name(name.table()),
                                    COLUMNS);
            run.nested(
                    sql,
                    inner ->
                            new Definitions(inner)
                                    .createTable(
                                            (Ddl.CreateTable)
                                                    Parser.statement(sql, Dialect.TARN).body()));
        }
    }

    void writeTo(WriteJob epoch) {
        waiting.forEach((name, rows) -> {
            if (rows.isEmpty()) {
                return;
            }
            var span = new Span(0, 0);
            Relation.Table table =
                    run.context()
                            .storedTable(
                                    new QualifiedName(
                                            List.of(
                                                    new Name(name.database(), span),
                                                    new Name(name.table(), span))),
                                    "a table of rejects");
            Batch batch =
                    Batch.of(
                            rows.size(),
                            IntStream.range(0, FIELDS.size())
                                    .mapToObj(index ->
                                            Vectors.of(
                                                    FIELDS.get(index).type(),
                                                    rows.stream()
                                                            .map(row -> row.get(index))
                                                            .toList()))
                                    .toList());
            var binder =
                    new InsertBinder(
                            run.context().inOwnDialect().withNewBudget(),
                            table,
                            FIELDS.stream().map(field -> new Name(field.name(), span)).toList(),
                            Map.of(),
                            span);
            epoch.write(
                    table,
                    WriteJob.Placement.APPEND,
                    binder.bind(new BatchSource("rejects", FIELDS, batch)));
            rows.clear();
        });
    }
}
