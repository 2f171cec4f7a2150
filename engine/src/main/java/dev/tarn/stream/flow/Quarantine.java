package dev.tarn.stream.flow;

import dev.tarn.error.SqlError;
import dev.tarn.execute.pipeline.Execution;
import dev.tarn.execute.pipeline.Flow;
import dev.tarn.stream.change.Changes;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Runs steps over rows that can be retracted. A large change comes in pieces, and a row that is
/// there only between two of them must raise no error. So one that fails is set aside, and its
/// error counts only if it has not been taken back by the end of the change.
final class Quarantine {
    private static final int MOST_ROWS = 10_000;

    private final Workshop workshop;
    private final List<Type> types;
    private final Flow steps;
    private final List<Batch> failed = new ArrayList<>();

    Quarantine(Workshop workshop, List<Type> types, Flow steps) {
        this.workshop = workshop;
        this.types = types;
        this.steps = steps;
    }

    /// What the steps give for the rows that do not fail.
    List<Batch> run(List<Batch> batches) {
        try {
            return attempt(batches);
        } catch (SqlError error) {
            if (!error.code().isDataError() || failed.size() == MOST_ROWS) {
                throw error;
            }
            Batch rows = Changes.concat(types, batches);
            int half = rows.rowCount() / 2;
            if (half == 0) {
                failed.add(rows);
                return List.of();
            }
            return Stream.of(rows.slice(0, half), rows.slice(half, rows.rowCount()))
                    .flatMap(part -> run(List.of(part.loaded())).stream())
                    .toList();
        }
    }

    /// Raises the error of a row that is still there.
    void settle() {
        if (!failed.isEmpty()) {
            Batch left = Changes.net(types, Changes.concat(types, failed));
            failed.clear();
            attempt(List.of(left));
        }
    }

    private List<Batch> attempt(List<Batch> batches) {
        Execution execution =
                batches.size() > 1 ? workshop.execution() : workshop.execution().onOneThread();
        return execution.inOrder(Stateless.over(batches, steps), Batch::loaded);
    }
}
