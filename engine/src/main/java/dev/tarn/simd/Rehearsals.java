package dev.tarn.simd;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Decides when the loops move to the Vector API, which is fifty times slower than plain Java until
/// it is compiled. A thread runs each twin on sample rows, and hands over only when it has seen the
/// twin win. That takes a processor for a second or two, so it waits for one that is idle, or else
/// until the plain loops have cost as much.
final class Rehearsals implements Loops.Choice {
    /// A process that has done less is taken to be a small job.
    private static final long WORDS_OF_SMALL_JOB = 1 << 20;

    private static final long WORDS_OF_LARGE_JOB = 1 << 26;
    private static final double IDLE_PROCESSORS = 1.2;
    private static final Duration WATCH = Duration.ofMillis(200);
    private static final int SAMPLE_ROWS = 1 << 9;
    private static final int SAMPLE_COUNT = 16;
    private static final int MOST_ROUNDS = 3000;
    private static final Duration PAUSE = Duration.ofMillis(1);

    private final LongAdder plainWords = new LongAdder();
    private final AtomicBoolean hasBegun = new AtomicBoolean();
    private final Map<Loop, Lanes> winners = new ConcurrentHashMap<>();

    @Override
    public Optional<Lanes> lanesFor(Loop loop, int wordCount) {
        Lanes lanes = winners.get(loop);
        if (lanes == null) {
            plainWords.add(wordCount);
            if (!hasBegun.get()
                    && plainWords.sum() > WORDS_OF_SMALL_JOB
                    && !hasBegun.getAndSet(true)) {
                Thread.ofPlatform().daemon().name("tarn-rehearsal").start(this::rehearseAll);
            }
        }
        return Optional.ofNullable(lanes);
    }

    private void rehearseAll() {
        if (!VectorModule.isWithinReach()) {
            return;
        }
        awaitTurn();
        if (VectorModule.load() && VectorLanes.suitProcessor()) {
            Lanes lanes = new VectorLanes();
            for (Loop loop : Loop.values()) {
                if (wins(lanes, loop)) {
                    winners.put(loop, lanes);
                }
            }
        }
    }

    private void awaitTurn() {
        OperatingSystemMXBean system =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        // Each reading is of the time since the one before.
        system.getCpuLoad();
        do {
            LockSupport.parkNanos(WATCH.toNanos());
        } while ((1 - system.getCpuLoad()) * system.getAvailableProcessors() < IDLE_PROCESSORS
                && plainWords.sum() < WORDS_OF_LARGE_JOB);
    }

    private static boolean wins(Lanes lanes, Loop loop) {
        var twin = new Loops((_, _) -> Optional.of(lanes));
        List<Function<Loops, Object>> samples =
                IntStream.range(0, SAMPLE_COUNT)
                        .mapToObj(seed -> loop.sample(SAMPLE_ROWS, seed))
                        .toList();
        long plainNanos = Long.MAX_VALUE;
        for (int round = 0; round < MOST_ROUNDS; round++) {
            plainNanos = Math.min(plainNanos, nanosOf(samples, Loops.PLAIN));
            if (nanosOf(samples, twin) < plainNanos) {

                return true;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return false;
    }

    private static long nanosOf(List<Function<Loops, Object>> samples, Loops loops) {
        long start = System.nanoTime();
        for (Function<Loops, Object> sample : samples) {
            var _ = sample.apply(loops);
        }
        return System.nanoTime() - start;
    }
}
