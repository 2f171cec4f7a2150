package dev.tarn.bench.worker;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/// An engine's side of the talk: a line names a script, and a reply says how that went.
public interface Worker {
    /// Starts a reply, since the JVM may print too. Tabs divide the rest.
    String DONE = "worker-done";

    String FAILED = "worker-failed";

    /// Runs the statements in a new database, and returns when the last one's job has ended.
    void run(List<String> statements, Path scratch) throws Exception;

    /// Runs scripts until the standard input ends.
    default void serve(Stopwatch stopwatch) {
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            Path script = Path.of(line);
            stopwatch.reset();
            String reply;
            try {
                run(statementsOf(Files.readString(script)), script.resolveSibling("scratch"));
                reply = DONE + "\t" + stopwatch.millis() + "\t" + stopwatch.longestLapMillis();
            } catch (Exception failure) {
                reply = FAILED + "\t" + reasonOf(failure);
            }
            if (stopwatch.isStarted()) {
                // Or the next job, of either engine, would share the cores with this one's garbage.
                System.gc();
            }
            IO.println(reply);
        }
    }

    /// No script has a semicolon or two hyphens in a literal.
    private static List<String> statementsOf(String script) {
        return Pattern.compile(";")
                .splitAsStream(script.replaceAll("--.*", ""))
                .map(String::strip)
                .filter(statement -> !statement.isEmpty())
                .toList();
    }

    private static String reasonOf(Throwable failure) {
        return failure.getCause() == null || failure instanceof SQLException
                ? failure.toString().lines().findFirst().orElseThrow()
                : reasonOf(failure.getCause());
    }
}
