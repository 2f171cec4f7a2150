package dev.tarn.bench.engine;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;

/// ClickHouse in a child process that runs `clickhouse.js` until the session is closed.
final class NodeSession implements Session {
    private final Process node;
    private final BufferedWriter requests;
    private final BufferedReader replies;

    private NodeSession(Process node) {
        this.node = node;
        this.requests = node.outputWriter(StandardCharsets.UTF_8);
        this.replies = node.inputReader(StandardCharsets.UTF_8);
    }

    static NodeSession start(Path installation, Path folder) throws SQLException {
        try (InputStream file = NodeSession.class.getResourceAsStream("clickhouse.js")) {
            String script = new String(file.readAllBytes(), StandardCharsets.UTF_8);
            var command =
                    new ProcessBuilder("node", "--eval", script, folder.toAbsolutePath().toString())
                            .directory(installation.toFile())
                            .redirectError(ProcessBuilder.Redirect.INHERIT);
            command.environment().put("TZ", "UTC");
            return new NodeSession(command.start());
        } catch (IOException failure) {
            throw new SQLException("ClickHouse needs Node.js: " + failure.getMessage(), failure);
        }
    }

    @Override
    public Result run(String sql) throws SQLException {
        try {
            requests.write('"');
            requests.write(JsonStringEncoder.getInstance().quoteAsString(sql));
            requests.write("\"\n");
            requests.flush();
            String reply = replies.readLine();
            if (reply == null) {
                throw new SQLException("ClickHouse's process has ended");
            }
            return NodeReply.parse(reply);
        } catch (IOException failure) {
            throw new SQLException("cannot talk to ClickHouse: " + failure.getMessage(), failure);
        }
    }

    @Override
    public String version() throws SQLException {
        return String.valueOf(run("SELECT version()").answer().rows().getFirst().getFirst());
    }

    @Override
    public void limitTime(Duration limit) throws SQLException {
        run("SET max_execution_time = " + Math.max(1, limit.toSeconds()));
    }

    /// Waits for the process to end, since its merges would take time from whatever runs next.
    @Override
    public void close() throws SQLException {
        try {
            requests.close();
        } catch (IOException _) {
            // A broken pipe means that the process is gone, and its status is reported below.
        }
        int status = node.onExit().join().exitValue();
        if (status != 0) {
            throw new SQLException("ClickHouse's process ended with status " + status);
        }
    }
}
