package dev.tarn.session.mirror;

import dev.tarn.catalog.Job;
import dev.tarn.connector.mirror.Unfollowable;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.session.job.Task;
import dev.tarn.session.run.StatementRun;
import dev.tarn.session.system.JobStatus;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/// The job of a mirror.
public final class MirrorTask implements Task {
    /// After so many, the job fails, which shows the reason and makes it wait.
    private static final int MOST_CONFLICTS = 5;

    @Override
    public void run(StatementRun run, Job job, Consumer<JobStatus> report) {
        Map<String, String> toPause = new HashMap<>();
        int conflicts = 0;
        while (true) {
            try {
                new Following(run, job, toPause).run(report);
            } catch (Unfollowable lost) {
                // Going back is of use only if something will be different.
                if (toPause.keySet().containsAll(lost.reasons().keySet())) {
                    throw new AssertionError("a paused table has changed: " + lost.reasons(), lost);
                }
                toPause.putAll(lost.reasons());
            } catch (SqlError error) {
                // A table was altered while it was being copied, or the job has been dropped.
                if (error.code() != ErrorCode.CONFLICT || ++conflicts == MOST_CONFLICTS) {
                    throw error;
                }
            }
            run.cancellation().check();
            if (run.store().catalog().current(job).isEmpty()) {
                return;
            }
        }
    }
}
