package dev.tarn.bench.suite;

import dev.tarn.bench.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Option;

/// A TPC benchmark's queries, from a folder with a file for each. The figures are not official TPC
/// results.
public record TpcSuite(TpcGenerator generator, TpcData data, Options options) implements Suite {
    public static final class Options {
        @Option(
                names = "--queries",
                required = true,
                paramLabel = "DIR",
                description = "A folder with a .sql file for each query.")
        private Path queries = Path.of("");

        @Option(names = "--analyze", description = "Analyzes each table after loading it.")
        private boolean analyze;

        @Option(
                names = "--parquet",
                description = "Loads nothing, and queries Parquet files that DuckDB wrote.")
        private boolean parquet;
    }

    @Override
    public String name() {
        return generator.name()
                + "-"
                + data.scaleName()
                + (options.analyze ? "-analyzed" : "")
                + (options.parquet ? "-parquet" : "");
    }

    @Override
    public List<String> setUp(Engine engine) throws IOException, SQLException {
        List<String> statements = new ArrayList<>();
        for (TpcGenerator.Table table : generator.tables()) {
            if (options.parquet) {
                statements.add(
                        "CREATE VIEW %s AS SELECT * FROM %s"
                                .formatted(
                                        table.name(),
                                        engine.parquet(data.parquet(generator, table))));
                continue;
            }
            statements.add(generator.create(table, engine));
            statements.add(engine.copy(table.name(), data.file(generator, table)));
            if (options.analyze) {
                engine.analyze(table.name()).ifPresent(statements::add);
            }
        }
        return statements;
    }

    @Override
    public List<Task> tasks() throws IOException {
        List<Task> tasks = new ArrayList<>();
        try (var files = Files.newDirectoryStream(options.queries, "*.sql")) {
            for (Path file : files) {
                String name = file.getFileName().toString().replaceFirst("\\.sql$", "");
                tasks.add(new Task(name, Files.readString(file)));
            }
        }
        tasks.sort(Comparator.comparing(Task::name));
        return tasks;
    }
}
