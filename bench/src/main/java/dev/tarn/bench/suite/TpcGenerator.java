package dev.tarn.bench.suite;

import dev.tarn.bench.engine.Engine;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The tables of one of the TPC's benchmarks.
public interface TpcGenerator {
    /// Each of its columns is a name and a type.
    record Table(String name, List<String> columns) {}

    String name();

    List<Table> tables();

    boolean hasNulls();

    default String create(Table table, Engine engine) {
        return table.columns().stream()
                .map(column -> column.split(" ", 2))
                .map(parts -> parts[0] + " " + (hasNulls() ? engine.nullable(parts[1]) : parts[1]))
                .collect(Collectors.joining(", ", "CREATE TABLE " + table.name() + " (", ")"));
    }

    /// A line for each row, with `|` between its fields and nothing for NULL.
    Stream<String> lines(Table table, double scale);
}
