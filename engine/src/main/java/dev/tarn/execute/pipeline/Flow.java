package dev.tarn.execute.pipeline;

import dev.tarn.connector.Morsel;
import dev.tarn.connector.Source;
import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.expression.evaluate.Filtering;
import dev.tarn.expression.evaluate.Projection;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ListVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Rows that are ready to stream: those of each pipeline in turn, with the columns of `layout`.
public record Flow(List<Column> layout, List<Pipeline> pipelines) {
    public static Flow of(List<Column> layout, Supplier<Source> source) {
        return new Flow(layout, List.of(new Pipeline(source, List.of())));
    }

    public static Flow ofMorsels(List<Column> layout, List<Morsel> morsels) {
        return of(layout, () -> Source.of(morsels));
    }

    public List<Type> types() {
        return Column.typesOf(layout);
    }

    public Flow then(List<Column> newLayout, Pipeline.Step step) {
        return new Flow(
                newLayout,
                pipelines.stream()
                        .map(pipeline ->
                                new Pipeline(
                                        pipeline.source(),
                                        Stream.concat(pipeline.steps().stream(), Stream.of(step))
                                                .toList()))
                        .toList());
    }

    /// These rows, and then those of a flow with the same layout.
    public Flow followedBy(Flow other) {
        return new Flow(
                layout, Stream.concat(pipelines.stream(), other.pipelines.stream()).toList());
    }

    /// Runs `release` once the last of these rows has been pushed.
    public Flow whenDone(Runnable release) {
        if (pipelines.isEmpty()) {
            release.run();
            return this;
        }
        List<Pipeline> all = new ArrayList<>(pipelines);
        Pipeline last = all.removeLast();
        all.add(new Pipeline(() -> new Releasing(last.source().get(), release), last.steps()));
        return new Flow(layout, all);
    }

    public Flow filter(Expr predicate) {
        return then(
                layout,
                next -> {
                    var filtering = new Filtering(predicate, layout);
                    return batch -> next.accept(filtering.apply(batch));
                });
    }

    public Flow project(List<Column> newLayout, List<Expr> values) {
        return then(
                newLayout,
                next -> {
                    var projection = new Projection(values, layout);
                    return batch -> next.accept(projection.apply(batch));
                });
    }

    /// Repeats each row for each element of its array.
    public Flow unnest(Expr array, Column element, int batchRows) {
        return then(
                Stream.concat(layout.stream(), Stream.of(element)).toList(),
                next -> {
                    Evaluator arrays = Evaluator.of(array, layout);
                    return batch -> {
                        ListVector lists =
                                ((ListVector) arrays.evaluate(batch).flatten()).compact();
                        cut(
                                batch.take(lists.rowOfEachElement())
                                        .append(List.of(lists.elements())),
                                batchRows,
                                next);
                    };
                });
    }

    /// The same rows, in batches of at most so many.
    public Flow inBatchesOf(int batchRows) {
        return then(layout, next -> batch -> cut(batch, batchRows, next));
    }

    private static void cut(Batch rows, int batchRows, Consumer<Batch> out) {
        for (long from = 0; from < rows.rowCount(); from += batchRows) {
            out.accept(rows.slice((int) from, (int) Math.min(rows.rowCount(), from + batchRows)));
        }
    }

    public Flow select(List<Column> columns) {
        return columns.equals(layout) ? this : project(columns, Exprs.refs(columns));
    }

    private record Releasing(Source source, Runnable release) implements Source {
        @Override
        public Optional<Morsel> claim() {
            return source.claim();
        }

        @Override
        public OptionalDouble progress() {
            return source.progress();
        }

        @Override
        public void close() {
            source.close();
            release.run();
        }
    }
}
