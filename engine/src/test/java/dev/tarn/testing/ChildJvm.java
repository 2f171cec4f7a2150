package dev.tarn.testing;

import java.io.IOException;
import java.nio.file.Path;

/// Starts real processes on the tests' class path, for tests that kill them.
public final class ChildJvm {
    private ChildJvm() {}

    public static Process start(Class<?> main, Path folder, Path errors) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-ea",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.toString())
                .redirectError(errors.toFile())
                .start();
    }
}
