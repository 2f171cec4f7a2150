package dev.tarn.storage.commit;

import dev.tarn.error.SqlError;
import dev.tarn.storage.disk.FileErrors;
import dev.tarn.storage.log.CommitLog;
import dev.tarn.storage.part.PartFolder;
import dev.tarn.storage.write.Sizes;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;

/// Gives requests their turns. Whoever finds the log free leads a [Round] of all that are waiting,
/// so the slower the disk, the more commits share a sync.
public final class Committer {
    private final Recorder recorder;
    private final PartFolder folder;
    private final Pins pins;
    private final InstantSource clock;
    private final Sequel sequel;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition logFreed = lock.newCondition();
    private final List<Waiter> waiting = new ArrayList<>();
    private boolean logIsTaken;
    private boolean closed;

    private static final class Waiter {
        private final Request request;
        private Optional<SqlError> failure = Optional.empty();
        private boolean done;

        Waiter(Request request) {
            this.request = request;
        }
    }

    public Committer(
            CommitLog log,
            PartFolder folder,
            Pins pins,
            InstantSource clock,
            LongSupplier nextTableId,
            Sizes sizes,
            Sequel sequel) {
        this.sequel = sequel;
        recorder = new Recorder(log, folder, pins, nextTableId, sizes.checkpointBytes());
        this.folder = folder;
        this.pins = pins;
        this.clock = clock;
    }

    /// Returns once the request is durable.
    public void commit(Request request) {
        var own = new Waiter(request);
        List<Waiter> round = join(own);
        if (!round.isEmpty()) {
            List<Runnable> releases;
            try {
                releases = lead(round);
            } finally {
                freeLog(round);
            }
            releases.forEach(Runnable::run);
        }
        if (own.failure.isPresent()) {
            throw own.failure.get();
        }
    }

    /// Rewrites the log without anything that the latest state lacks.
    public void checkpoint() {
        withLog(() -> {
            if (closed) {
                throw FileErrors.closed();
            }
            recorder.checkpoint();
        });
    }

    public void close() {
        withLog(() -> {
            closed = true;
            recorder.close();
        });
    }

    /// Waits, and gives the round that the caller is to lead, or none if another has served it.
    private List<Waiter> join(Waiter own) {
        lock.lock();
        try {
            waiting.add(own);
            while (logIsTaken && !own.done) {
                logFreed.awaitUninterruptibly();
            }
            if (own.done) {
                return List.of();
            }
            logIsTaken = true;
            List<Waiter> round = List.copyOf(waiting);
            waiting.clear();
            return round;
        } finally {
            lock.unlock();
        }
    }

    private List<Runnable> lead(List<Waiter> waiters) {
        try {
            if (closed) {
                throw FileErrors.closed();
            }
            var round = new Round(pins, clock, sequel);
            for (Waiter waiter : waiters) {
                try {
                    round.apply(waiter.request);
                } catch (RuntimeException | Error refusal) {
                    waiter.failure = Optional.of(SqlError.from(refusal));
                }
            }
            return round.finish(recorder, folder);
        } catch (RuntimeException | Error failure) {
            sequel.forget();
            // Even a refusal may have rested on a commit that has now failed.
            waiters.forEach(waiter -> waiter.failure = Optional.of(SqlError.from(failure)));
            return List.of();
        }
    }

    private void withLog(Runnable work) {
        lock.lock();
        try {
            while (logIsTaken) {
                logFreed.awaitUninterruptibly();
            }
            work.run();
        } finally {
            lock.unlock();
        }
    }

    private void freeLog(List<Waiter> served) {
        lock.lock();
        try {
            served.forEach(waiter -> waiter.done = true);
            logIsTaken = false;
            logFreed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
