package dev.tarn.bench.start;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/// Runs queries on DuckDB through JDBC, and prints their rows as `tarn --format jsonl` does.
public final class DuckDbMain {
    private DuckDbMain() {}

    /// Takes a JDBC URL, and then the queries.
    public static void main(String[] arguments) throws IOException, SQLException {
        JsonGenerator json = new JsonFactory().createGenerator(System.out);
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement()) {
            for (String sql : List.of(arguments).subList(1, arguments.length)) {
                try (ResultSet rows = statement.executeQuery(sql)) {
                    while (rows.next()) {
                        print(rows, json);
                    }
                }
            }
        }
        json.flush();
    }

    private static void print(ResultSet row, JsonGenerator json) throws IOException, SQLException {
        json.writeStartObject();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            json.writeFieldName(row.getMetaData().getColumnLabel(column));
            switch (row.getObject(column)) {
                case null -> json.writeNull();
                case Number number -> json.writeNumber(number.toString());
                case Object other -> json.writeString(other.toString());
            }
        }
        json.writeEndObject();
    }
}
