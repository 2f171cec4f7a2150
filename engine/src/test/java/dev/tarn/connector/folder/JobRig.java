package dev.tarn.connector.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.session.Database;
import dev.tarn.storage.rig.Client;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A database, and folders beside it for its jobs.
final class JobRig implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Path root;
    private final Database database;
    private final Client client;
    private Instant fileTime = Instant.now().minusSeconds(3600);

    JobRig(Path root) {
        this.root = root;
        database = Database.open(root.resolve("database"));
        client = new Client(database);
    }

    /// The `WITH` clause for a folder, with more options as names and values in turn.
    String folder(String name, String format, String... options) {
        return "WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = '%s'%s)"
                .formatted(
                        root.resolve(name),
                        format,
                        IntStream.range(0, options.length / 2)
                                .mapToObj(pair ->
                                        ", '%s' = '%s'"
                                                .formatted(
                                                        options[2 * pair], options[2 * pair + 1]))
                                .collect(Collectors.joining()));
    }

    /// Makes a file appear whole, and old enough to be read at once.
    void put(String name, String text) {
        fileTime = fileTime.plusSeconds(1);
        put(root.resolve(name), text, fileTime);
    }

    static void put(Path file, String text, Instant time) {
        try {
            Files.createDirectories(file.getParent());
            Path draft = Files.writeString(file.resolveSibling(".draft"), text);
            Files.setLastModifiedTime(draft, FileTime.from(time));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> hiddenFiles(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve(folder))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("."))
                    .toList();
        }
    }

    void run(String... statements) {
        client.run(statements);
    }

    List<String> rows(String sql) {
        return client.rows(sql);
    }

    void awaitRows(String sql, String... expected) {
        await(() -> rows(sql).equals(List.of(expected)));
        assertThat(rows(sql)).as("%s", rows("SHOW JOBS")).containsExactly(expected);
    }

    void awaitError(String text) {
        await(() -> rows("SELECT last_error FROM system.jobs").getFirst().contains(text));
        assertThat(rows("SELECT last_error FROM system.jobs").getFirst()).contains(text);
    }

    /// Returns all the same when its patience is over, for the caller to say what is wrong.
    static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        }
    }

    @Override
    public void close() {
        database.close();
    }
}
