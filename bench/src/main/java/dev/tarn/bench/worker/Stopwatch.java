package dev.tarn.bench.worker;

import java.util.OptionalLong;

/// Times a job from the first event that any of its threads reads.
public final class Stopwatch {
    private OptionalLong startNanos = OptionalLong.empty();
    private double millis = Double.NaN;
    private long lapStartNanos;
    private long longestLapNanos;

    public synchronized void start() {
        if (startNanos.isEmpty()) {
            lapStartNanos = System.nanoTime();
            startNanos = OptionalLong.of(lapStartNanos);
        }
    }

    public synchronized void stop() {
        startNanos.ifPresent(start -> millis = (System.nanoTime() - start) / 1e6);
    }

    /// Notes that the job has committed its output.
    synchronized void lap() {
        if (isStarted()) {
            long now = System.nanoTime();
            longestLapNanos = Math.max(longestLapNanos, now - lapStartNanos);
            lapStartNanos = now;
        }
    }

    synchronized void reset() {
        startNanos = OptionalLong.empty();
        millis = Double.NaN;
        longestLapNanos = 0;
    }

    synchronized boolean isStarted() {
        return startNanos.isPresent();
    }

    synchronized double millis() {
        return millis;
    }

    synchronized double longestLapMillis() {
        return longestLapNanos / 1e6;
    }
}
