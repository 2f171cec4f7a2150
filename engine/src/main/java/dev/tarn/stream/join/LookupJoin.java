package dev.tarn.stream.join;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Grouped;
import dev.tarn.stream.flow.Inlet;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Joins each left row with the right side as it is when the row arrives. Later changes of the
/// right side change nothing that has been given. The watermark is that of the left side alone.
public final class LookupJoin extends Operator {
    private final JoinRule rule;
    private final JoinSide right;
    private final Enrichment enrichment;

    public LookupJoin(
            Workshop workshop, Input leftInput, Input rightInput, JoinRule rule, boolean isOuter) {
        super(workshop, leftInput, rightInput);
        this.rule = rule;
        right =
                new JoinSide(
                        this,
                        "looked-up rows",
                        new JoinSide.Design(rightInput, JoinSide.Solo.NEVER, Lifetime.Forever.KEPT),
                        rule.nullsAreEqual().size());
        enrichment = new Enrichment(this, leftInput, rule, isOuter);
    }

    @Override
    protected void consume() {
        Input rightInput = inlet(1).input();
        Batch changes = rule.joinable(inlet(1).take());
        right.apply(
                (rightInput.updates() ? Changes.net(rightInput.types(), changes) : changes)
                        .loaded());
        right.settle(_ -> {});
        output.emit(enrichment.apply(inlet(0).take(), this::pairs));
    }

    @Override
    protected List<Inlet> timekeepers() {
        return List.of(inlet(0));
    }

    private Grouped pairs(Batch rows) {
        List<Grouped> found = new ArrayList<>();
        new Partners(rule, right, /* sideIsRight= */ true, workshop)
                .find(
                        rows,
                        pairs -> {
                            int[] copies =
                                    Changes.copies(
                                            Changes.weighted(
                                                    pairs.both(),
                                                    Arrays.stream(pairs.slots())
                                                            .mapToLong(right::count)
                                                            .toArray()));
                            found.add(
                                    new Grouped(
                                            Rows.take(pairs.rows(), copies),
                                            pairs.both().take(copies).loaded()));
                        });
        return Grouped.concat(enrichment.types(), found);
    }
}
