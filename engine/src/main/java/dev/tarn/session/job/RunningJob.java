package dev.tarn.session.job;

import dev.tarn.catalog.Job;
import dev.tarn.catalog.StoredSql;
import dev.tarn.error.SqlError;
import dev.tarn.session.run.Caller;
import dev.tarn.session.run.Control;
import dev.tarn.session.run.Resources;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.system.JobStatus;
import dev.tarn.syntax.Parser;
import dev.tarn.syntax.tree.JobStatement;
import dev.tarn.syntax.tree.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/// The thread of one stored job. After a failure it waits, longer each time, and starts the job
/// again from its last commit.
final class RunningJob {
    private static final Duration FIRST_WAIT = Duration.ofMillis(250);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private final Resources resources;
    private final Job job;
    private final Task mirrors;
    private final Control control = new Control();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final CompletableFuture<Void> thread;
    private int restarts;
    private Optional<String> lastError = Optional.empty();
    private Duration nextWait = FIRST_WAIT;

    RunningJob(Resources resources, Job job, Task mirrors) {
        this.mirrors = mirrors;
        this.resources = resources;
        this.job = job;
        JobStatus before = resources.jobs().getOrDefault(job.id(), JobStatus.NEW);
        restarts = before.restarts();
        lastError = before.lastError();
        show(before, JobStatus.State.STARTING);
        thread = resources.inBackground(this::work);
    }

    /// What it has not committed is dropped, and will be read again.
    void askToStop() {
        control.cancel();
        stopping.countDown();
    }

    void awaitStop() {
        thread.join();
    }

    private void work() {
        do {
            try {
                runOnce();
                enter(JobStatus.State.FINISHED);
                return;
            } catch (RuntimeException | Error failure) {
                if (stopping.getCount() > 0) {
                    SqlError error = SqlError.from(failure);
                    lastError =
                            Optional.of(
                                    error.reason()
                                            + error.hint()
                                                    .map(hint -> " (" + hint + ")")
                                                    .orElse(""));
                    restarts++;
                    enter(JobStatus.State.RETRYING);
                }
            }
        } while (!pause());
        enter(JobStatus.State.STOPPED);
    }

    private void runOnce() {
        StoredSql sql = job.definition();
        var caller =
                new Caller(
                        job.id(),
                        resources.latestSettings().with(sql.semantics()),
                        sql.database(),
                        System.out,
                        resources.store()::snapshot);
        var run = new StatementRun(resources, caller, sql.text(), List.of(), control, _ -> {});
        long startNanos = System.nanoTime();
        try {
            taskOf(Parser.statement(sql.text(), sql.semantics().dialect()).body())
                    .run(run, job, status -> show(status, JobStatus.State.RUNNING));
        } finally {
            run.returned();
            if (System.nanoTime() - startNanos > LONGEST_WAIT.toNanos()) {
                nextWait = FIRST_WAIT;
            }
        }
    }

    private Task taskOf(Statement definition) {
        return definition instanceof JobStatement.Create create
                ? new InsertTask(create.inserts())
                : mirrors;
    }

    /// Says whether it is to stop.
    private boolean pause() {
        Duration wait = nextWait;
        nextWait = Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
        try {
            return stopping.await(wait.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    private void enter(JobStatus.State state) {
        show(resources.jobs().getOrDefault(job.id(), JobStatus.NEW), state);
    }

    private void show(JobStatus figures, JobStatus.State state) {
        resources
                .jobs()
                .put(
                        job.id(),
                        figures.in(
                                state,
                                restarts,
                                figures.lastError()
                                        .filter(_ -> state == JobStatus.State.RUNNING)
                                        .or(() -> lastError)));
    }
}
