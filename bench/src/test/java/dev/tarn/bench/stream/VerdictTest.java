package dev.tarn.bench.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.bench.worker.ChangeLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerdictTest {
    @TempDir Path folder;

    @Test
    void aRetractionTakesBackItsRowInAnyFile() throws IOException {
        try (var first = new ChangeLog(folder);
                var second = new ChangeLog(folder)) {
            first.write(-1, List.of("a", 1));
            second.write(1, List.of("a", 1));
            second.write(1, List.of("a", 2));
        }
        assertThat(NetRows.read(folder).counts()).isEqualTo(Map.of(List.of("a", "2"), 1L));
    }

    @Test
    void onlyWhatAQueryLeavesOpenMayDiffer() {
        assertThat(Verdict.of("q12", rows("7 2", "7 3"), rows("7 5")).difference()).isEmpty();
        assertThat(Verdict.of("q12", rows("7 2", "7 3"), rows("7 6")).difference()).isPresent();
        assertThat(Verdict.of("q11", rows("7 2", "7 3"), rows("7 5")).difference()).isPresent();
        assertThat(Verdict.of("q11", rows("7 2"), rows("7 2", "7 2")).difference()).isPresent();
        assertThat(Verdict.of("q11", rows(), rows()).difference()).isPresent();
    }

    private static NetRows rows(String... lines) {
        return new NetRows(
                Stream.of(lines)
                        .collect(
                                Collectors.groupingBy(
                                        line -> List.of(line.split(" ")), Collectors.counting())),
                0);
    }
}
