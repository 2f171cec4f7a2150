package dev.tarn.execute.join;

import dev.tarn.execute.pipeline.Flow;
import dev.tarn.execute.pipeline.RowFilter;
import dev.tarn.expression.Column;
import dev.tarn.vector.Batch;
import dev.tarn.vector.RowBits;
import java.util.Optional;
import java.util.function.Consumer;

/// Says that a row is of no use to a join further up unless its `column` is among `values`.
public record KeyFilter(Column column, KeySet values) implements RowFilter {
    private static final long TRIAL_ROWS = 1 << 15;
    private static final double USELESS_SHARE = 0.7;

    @Override
    public RowFilter on(Column origin) {
        return new KeyFilter(origin, values);
    }

    @Override
    public Optional<Extent> extent() {
        return Optional.of(new Extent(values.range().lowest(), values.range().highest()));
    }

    /// Each worker gives the filter up if it has passed nearly everything so far.
    @Override
    public Flow applyTo(Flow flow) {
        int position = flow.layout().indexOf(column);
        return flow.then(
                flow.layout(),
                next ->
                        new Consumer<>() {
                            private long seen;
                            private long passed;

                            @Override
                            public void accept(Batch batch) {
                                if (seen > TRIAL_ROWS && passed > USELESS_SHARE * seen) {
                                    next.accept(batch);
                                    return;
                                }
                                RowBits rows =
                                        values.select(batch.peekLongs(position), batch.rowCount());
                                seen += batch.rowCount();
                                passed += rows.count();
                                next.accept(batch.filter(rows));
                            }
                        });
    }
}
