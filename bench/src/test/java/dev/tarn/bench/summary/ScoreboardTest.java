package dev.tarn.bench.summary;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScoreboardTest {
    @Test
    void aRowWaitsForAllItsSuitesAndShowsTheLastAndWorst(@TempDir Path home) throws IOException {
        var board = new Scoreboard(home.resolve("ratios"));
        board.keep(Map.of("windows", 0.5, "tpch-sf1.worst", 4.0, "tpch-sf10.worst", 2.0));
        assertThat(board.scores()).extracting(Scoreboard.Score::ratio).containsExactly(0.5);

        board.keep(Map.of("windows", 0.25, "tpcds-sf1.worst", 3.0));
        assertThat(board.scores()).extracting(Scoreboard.Score::ratio).containsExactly(4.0, 0.25);
        assertThat(ScoreChart.svg(board.scores())).contains(">4.00<", ">0.25<", "Window functions");
    }
}
