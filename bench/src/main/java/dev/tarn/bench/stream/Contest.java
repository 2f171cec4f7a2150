package dev.tarn.bench.stream;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine.Option;

/// The options that choose engines and set up their JVMs.
final class Contest {
    private static final List<String> JVM_OPTIONS =
            List.of(
                    "-XX:MaxRAMPercentage=35",
                    // A collection between two jobs must not shrink the heap.
                    "-XX:MaxHeapFreeRatio=100",
                    "-Duser.timezone=UTC",
                    "--enable-native-access=ALL-UNNAMED",
                    "--sun-misc-unsafe-memory-access=allow");

    @Option(
            names = "--only",
            paramLabel = "tarn|flink",
            description = "Runs one engine, and compares nothing.")
    private Optional<Contender> only = Optional.empty();

    @Option(names = "--no-check", description = "Leaves out the runs that compare results.")
    private boolean skipsCheck;

    @Option(
            names = "--tarn-jvm",
            paramLabel = "OPTION",
            description = "An option for Tarn's JVM. It can be repeated.")
    private List<String> tarnOptions = new ArrayList<>();

    @Option(
            names = "--flink-jvm",
            paramLabel = "OPTION",
            description = "The same for Flink's, where -Dflink.KEY=VALUE is a setting of Flink.")
    private List<String> flinkOptions = new ArrayList<>();

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "Gives up on a job after so long (default: 180).")
    private long patienceSeconds = 180;

    boolean includes(Contender contender) {
        return only.orElse(contender) == contender;
    }

    boolean compares() {
        return only.isEmpty() && !skipsCheck;
    }

    /// Its heap is all there before the first job, or the system's handing out of pages would be
    /// timed.
    WorkerProcess warmWorker(Contender contender, Path folder) {
        return worker(
                contender, folder, List.of("-XX:InitialRAMPercentage=35", "-XX:+AlwaysPreTouch"));
    }

    WorkerProcess worker(Contender contender, Path folder) {
        return worker(contender, folder, List.of());
    }

    private WorkerProcess worker(Contender contender, Path folder, List<String> heapOptions) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_OPTIONS);
        command.addAll(heapOptions);
        if (System.getProperty("os.name").equals("Linux")) {
            command.add("-XX:+UseTransparentHugePages");
        }
        if (contender == Contender.TARN) {
            command.add("@" + System.getProperty("tarn.bench.options"));
        }
        command.addAll(contender == Contender.TARN ? tarnOptions : flinkOptions);
        command.addAll(List.of("-cp", contender.classPath(), contender.mainClass));
        return new WorkerProcess(
                contender,
                command,
                folder.resolve(contender.title.toLowerCase(Locale.ROOT)).toAbsolutePath(),
                Duration.ofSeconds(patienceSeconds));
    }
}
