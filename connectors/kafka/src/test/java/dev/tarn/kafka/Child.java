package dev.tarn.kafka;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/// Starts JVMs. Each ends when its standard input does, so none outlives the tests.
final class Child {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    private Child() {}

    static ProcessBuilder java(String classPath, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(
                List.of(
                        "-Xmx512m",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        classPath));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return builder;
    }

    /// Opens the database at a URL, runs the statements that follow, and lets its jobs work.
    public static void main(String[] arguments) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0]);
                Statement statement = connection.createStatement()) {
            for (int index = 1; index < arguments.length; index++) {
                statement.execute(arguments[index]);
            }
            System.in.readAllBytes();
        }
    }
}
