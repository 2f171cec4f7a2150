package dev.tarn.bench.stream;

import dev.tarn.bench.measure.Folder;
import dev.tarn.bench.worker.Worker;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// A [Worker]'s JVM. It starts with the first script, and again if it has died.
final class WorkerProcess implements AutoCloseable {
    private final Contender contender;
    private final List<String> command;
    private final Path folder;
    private final Duration patience;
    private Optional<Process> process = Optional.empty();

    /// @param millis from the first event of a `nexmark` table to the end of the job
    /// @param longestEpochMillis the longest that Tarn went without a commit in that time
    record Times(double millis, double longestEpochMillis) {
        static final Times NONE = new Times(Double.NaN, Double.NaN);
    }

    WorkerProcess(Contender contender, List<String> command, Path folder, Duration patience) {
        this.contender = contender;
        this.command = command;
        this.folder = folder;
        this.patience = patience;
    }

    Contender contender() {
        return contender;
    }

    /// An empty folder for a job's files.
    Path emptied(String name) throws IOException {
        return Folder.emptied(folder.resolve(name)).path();
    }

    Times run(String script) throws IOException, JobFailure {
        Path file = Files.writeString(Files.createDirectories(folder).resolve("job.sql"), script);
        Process worker = started();
        worker.outputWriter().append(file.toString()).append('\n').flush();
        var answered = new CompletableFuture<Boolean>();
        var _ =
                answered.completeOnTimeout(false, patience.toSeconds(), TimeUnit.SECONDS)
                        .thenAccept(inTime -> {
                            if (!inTime) {
                                worker.toHandle().destroyForcibly();
                            }
                        });
        try {
            return reply(worker);
        } finally {
            answered.complete(true);
        }
    }

    @Override
    public void close() throws IOException {
        if (process.isPresent()) {
            process.get().outputWriter().close();
            process.get().inputReader().lines().forEach(System.err::println);
            process.get().onExit().join();
            process = Optional.empty();
        }
    }

    private Process started() throws IOException {
        if (process.isEmpty()) {
            var builder = new ProcessBuilder(command);
            process = Optional.of(builder.redirectError(ProcessBuilder.Redirect.INHERIT).start());
        }
        return process.get();
    }

    private Times reply(Process worker) throws IOException, JobFailure {
        BufferedReader replies = worker.inputReader();
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            String[] parts = line.split("\t", 3);
            switch (parts[0]) {
                case Worker.DONE -> {
                    return new Times(Double.parseDouble(parts[1]), Double.parseDouble(parts[2]));
                }
                case Worker.FAILED -> throw new JobFailure(contender, parts[1]);
                default -> System.err.println(line);
            }
        }
        close();
        throw new JobFailure(
                contender, "its JVM died, or took more than " + patience.toSeconds() + " s");
    }
}
