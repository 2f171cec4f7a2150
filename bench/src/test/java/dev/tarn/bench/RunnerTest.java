package dev.tarn.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.bench.engine.Engine;
import dev.tarn.bench.engine.Session;
import dev.tarn.bench.measure.Outcome;
import dev.tarn.bench.suite.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class RunnerTest {
    private static final List<Engine> ENGINES =
            List.of(new Renamed("Subject"), new Engine.DuckDb());

    @TempDir Path home;

    private record Renamed(String name) implements Engine {
        @Override
        public Session open(Path folder) throws SQLException {
            return new Engine.DuckDb().open(folder);
        }
    }

    /// Each engine stores its own name, so they disagree on the first query.
    private record Disagreement() implements Suite {
        @Override
        public String name() {
            return "disagreement";
        }

        @Override
        public List<String> setUp(Engine engine) {
            return List.of("CREATE TABLE t AS SELECT '" + engine.name() + "' AS engine");
        }

        @Override
        public List<Task> tasks() {
            return List.of(
                    new Task("differs", "SELECT * FROM t"),
                    new Task("agrees", "SELECT count(*) FROM t"));
        }
    }

    @Test
    void aWrongAnswerHasNoTimeAndTheRunGoesOn()
            throws IOException, InterruptedException, SQLException {
        Outcome report = run();
        assertThat(report.failures())
                .containsExactly(
                        "differs on Subject: wrong answer: row 1 is [Subject], not [DuckDB]");
        assertThat(report.markdown())
                .contains("| differs | failed | failed |", "| Geometric mean | failed | failed |")
                .containsPattern("\\| agrees( \\| [0-9.,]+){4} \\|");
    }

    @Test
    void databasesAreKeptOnlyOnRequest() throws IOException, InterruptedException, SQLException {
        assertThat(run("--reuse").markdown()).doesNotContain("reused");
        assertThat(run("--reuse").markdown()).contains("reused");
        Outcome report = run("--pick", "agrees", "--runs", "2");
        assertThat(report.markdown()).doesNotContain("reused", "failed");
    }

    @Test
    void aCheckFindsTheWrongAnswer() throws IOException, InterruptedException, SQLException {
        Outcome check = run("--check");
        assertThat(check.failures()).singleElement().asString().startsWith("differs: wrong answer");
        assertThat(check.markdown()).contains("1 of 2 answers are right");
    }

    @Test
    void aRunAloneIsCheckedAgainstTheSavedAnswers()
            throws IOException, InterruptedException, SQLException {
        assertThatThrownBy(() -> run("--only", "tarn"))
                .hasMessageContaining("run the suite without --only first");
        run();
        Outcome alone = run("--only", "tarn", "--set", "memory_limit=100MB");
        assertThat(alone.failures()).singleElement().asString().startsWith("differs: wrong answer");
        assertThat(alone.markdown()).containsPattern("\\| agrees( \\| [0-9.,]+){3} \\|");
    }

    @Test
    void estimatesAreSetBesideRealRows() throws IOException, SQLException {
        String sql = "SELECT count(*) FROM range(100) a(i) JOIN range(10) b(j) ON i = j";
        try (Session session = new Engine.Tarn().open(home)) {
            var report =
                    EstimateReport.measure(
                            new Disagreement(), List.of(new Suite.Task("join", sql)), session);
            assertThat(report.joins()).extracting(EstimateReport.Join::rows).containsExactly(10L);
        }
        assertThat(new EstimateReport.Join("none", 8, 0).error()).isEqualTo(8);
    }

    private Outcome run(String... options) throws IOException, InterruptedException, SQLException {
        return CommandLine.populateCommand(new Runner(), options)
                .run(new Disagreement(), ENGINES, home);
    }
}
