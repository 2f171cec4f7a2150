package dev.tarn.session.job;

import dev.tarn.catalog.Job;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.system.JobStatus;
import java.util.function.Consumer;

/// The work of a stored job, from one start until it ends, fails or is cancelled.
public interface Task {
    /// Returns only if its input has ended.
    ///
    /// @param run made for the job's definition, and cancelled when the job is to stop
    /// @param report takes its figures after each commit
    void run(StatementRun run, Job job, Consumer<JobStatus> report);
}
