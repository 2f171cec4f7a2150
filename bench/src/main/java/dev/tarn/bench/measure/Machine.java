package dev.tarn.bench.measure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/// Says where a benchmark ran.
public final class Machine {
    private static final Path CPU_INFO = Path.of("/proc/cpuinfo");
    private static final Path PROCESS_STATUS = Path.of("/proc/self/status");

    private static final Duration WATCH = Duration.ofMillis(600);

    private Machine() {}

    public static String describe() throws IOException {
        return String.format(
                Locale.ROOT,
                "%s with a heap of %.1f GB.",
                system(),
                Runtime.getRuntime().maxMemory() / 1e9);
    }

    /// For a benchmark that runs in other JVMs than this one.
    public static String describeWithoutHeap() throws IOException {
        return system() + ".";
    }

    /// The memory of this process that is resident and that no file backs. Only Linux tells it.
    public static long anonymousResidentBytes() throws IOException {
        for (String line : Files.readAllLines(PROCESS_STATUS)) {
            if (line.startsWith("RssAnon:")) {
                return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        throw new IOException("no RssAnon in " + PROCESS_STATUS);
    }

    /// Returns when this process has no work left in the background, such as compiling.
    public static void awaitIdle() throws InterruptedException {
        Duration before;
        do {
            before = processorTime();
            Thread.sleep(WATCH);
        } while (processorTime().minus(before).compareTo(WATCH.dividedBy(10)) > 0);
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    private static String system() throws IOException {
        return "Measured on %d cores of %s, under %s %s and Java %s"
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        processor().orElse(System.getProperty("os.arch")),
                        System.getProperty("os.name"),
                        System.getProperty("os.version"),
                        Runtime.version());
    }

    private static Optional<String> processor() throws IOException {
        if (!Files.exists(CPU_INFO)) {
            return Optional.empty();
        }
        return Files.readAllLines(CPU_INFO).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
