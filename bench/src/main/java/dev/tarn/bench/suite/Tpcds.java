package dev.tarn.bench.suite;

import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.column.Column;
import io.trino.tpcds.column.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// TPC-DS's tables, from Trino's port of the generator.
public record Tpcds() implements TpcGenerator {
    @Override
    public String name() {
        return "tpcds";
    }

    @Override
    public List<Table> tables() {
        return io.trino.tpcds.Table.getBaseTables().stream()
                .filter(table -> table != io.trino.tpcds.Table.DBGEN_VERSION)
                .map(table ->
                        new Table(
                                table.getName(),
                                Arrays.stream(table.getColumns()).map(Tpcds::declare).toList()))
                .toList();
    }

    @Override
    public boolean hasNulls() {
        return true;
    }

    @Override
    public Stream<String> lines(Table table, double scale) {
        var generated = io.trino.tpcds.Table.getTable(table.name());
        Session session = Session.getDefaultSession().withScale(scale).withTable(generated);
        // A sale comes with its return, if it has one. The row of the table asked for is the first.
        return StreamSupport.stream(
                        Results.constructResults(generated, session).spliterator(), false)
                .map(rows ->
                        rows.getFirst().stream()
                                .map(field -> Objects.toString(field, ""))
                                .collect(Collectors.joining("|")));
    }

    private static String declare(Column column) {
        ColumnType declared = column.getType();
        String type =
                switch (declared.getBase()) {
                    case IDENTIFIER -> "BIGINT";
                    case INTEGER -> "INTEGER";
                    case DECIMAL ->
                            "DECIMAL(%d, %d)"
                                    .formatted(
                                            declared.getPrecision().orElseThrow(),
                                            declared.getScale().orElseThrow());
                    case DATE -> "DATE";
                    case CHAR, VARCHAR, TIME -> "VARCHAR";
                };
        return column.getName() + " " + type;
    }
}
