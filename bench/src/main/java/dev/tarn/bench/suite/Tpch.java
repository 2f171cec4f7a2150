package dev.tarn.bench.suite;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/// TPC-H's tables, from Trino's port of the generator.
public record Tpch() implements TpcGenerator {
    @Override
    public String name() {
        return "tpch";
    }

    @Override
    public List<Table> tables() {
        return TpchTable.getTables().stream()
                .map(table ->
                        new Table(
                                table.getTableName(),
                                table.getColumns().stream().map(Tpch::declare).toList()))
                .toList();
    }

    @Override
    public boolean hasNulls() {
        return false;
    }

    @Override
    public Stream<String> lines(Table table, double scale) {
        var rows = TpchTable.getTable(table.name()).createGenerator(scale, 1, 1);
        // The generator also puts a delimiter after the last field.
        return StreamSupport.stream(rows.spliterator(), false)
                .map(TpchEntity::toLine)
                .map(line -> line.substring(0, line.length() - 1));
    }

    private static String declare(TpchColumn<?> column) {
        String type =
                switch (column.getType().getBase()) {
                    case IDENTIFIER -> "BIGINT";
                    case INTEGER -> "INTEGER";
                    case DOUBLE -> "DECIMAL(15, 2)";
                    case DATE -> "DATE";
                    case VARCHAR -> "VARCHAR";
                };
        return column.getColumnName() + " " + type;
    }
}
