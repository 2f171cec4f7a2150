package dev.tarn.kafka;

import java.time.Duration;
import java.util.concurrent.ExecutionException;

/// Waits for what happens in the background.
final class Eventually {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    interface Check {
        void run() throws Exception;
    }

    private Eventually() {}

    static void holds(Check check) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | ExecutionException notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                Thread.sleep(50);
            }
        }
    }
}
