package dev.tarn.stream.join;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Column;
import dev.tarn.plan.JoinKind;
import dev.tarn.stream.change.Changes;
import dev.tarn.stream.flow.Inlet;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.flow.Time;
import dev.tarn.stream.flow.Workshop;
import dev.tarn.stream.state.Multiset;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import java.util.List;

/// Any join of two streams. It takes both sides' retractions before either's new rows, so that it
/// never makes a pair that is there neither before the change nor after it.
///
/// A pair has both sides' columns, and so has a row of an outer join that stands alone. Otherwise
/// only left rows are given, in a mark join with whether they have a partner.
public final class StreamJoin extends Operator {
    private final JoinKind kind;
    private final JoinRule rule;
    private final JoinSide left;
    private final JoinSide right;
    private final long delay;
    private final boolean dropsLateRows;
    private final boolean updates;

    /// How long each side is kept.
    ///
    /// @param dropsLateRows whether a row that comes after its time is left out
    /// @param delay how far behind the watermark the time of a row that it gives can lie
    public record Keeping(Lifetime left, Lifetime right, boolean dropsLateRows, long delay) {}

    public StreamJoin(
            Workshop workshop,
            Input leftInput,
            Input rightInput,
            JoinKind kind,
            JoinRule rule,
            Keeping keeping) {
        super(workshop, leftInput, rightInput);
        this.kind = kind;
        this.rule = rule;
        delay = keeping.delay();
        dropsLateRows = keeping.dropsLateRows();
        JoinSide.Solo solo =
                switch (kind) {
                    case JoinKind.Mark _ -> JoinSide.Solo.ALWAYS;
                    case JoinKind.Plain.INNER -> JoinSide.Solo.NEVER;
                    case JoinKind.Plain.SEMI -> JoinSide.Solo.MATCHED;
                    case JoinKind.Plain _ -> JoinSide.Solo.UNMATCHED;
                };
        int keyCount = rule.nullsAreEqual().size();
        left =
                new JoinSide(
                        this,
                        "left rows",
                        new JoinSide.Design(leftInput, solo, keeping.left()),
                        keyCount);
        right =
                new JoinSide(
                        this,
                        "right rows",
                        new JoinSide.Design(
                                rightInput,
                                kind == JoinKind.Plain.FULL
                                        ? JoinSide.Solo.UNMATCHED
                                        : JoinSide.Solo.NEVER,
                                keeping.right()),
                        keyCount);
        updates =
                leftInput.updates()
                        || rightInput.updates()
                        || !(keeping.left().closes() || kind.dropsUnmatchedLeft());
    }

    public boolean updates() {
        return updates;
    }

    @Override
    protected void consume() {
        Batch leftChanges = take(inlet(0), left);
        Batch rightChanges = take(inlet(1), right);
        for (int sign : new int[] {-1, 1}) {
            meet(left, leftChanges.filter(Changes.rowsOfSign(leftChanges, sign)));
            meet(right, rightChanges.filter(Changes.rowsOfSign(rightChanges, sign)));
        }
        left.settle(this::checkSingle).forEach(solos -> emit(left, solos));
        right.settle(_ -> {}).forEach(solos -> emit(right, solos));
    }

    @Override
    protected boolean release() {
        boolean any = false;
        for (JoinSide side : List.of(left, right)) {
            int[] slots = expired(side.table, side.design.lifetime());
            if (slots.length > 0) {
                if (side.design.lifetime().closes()) {
                    emit(side, side.lastWord(slots));
                }
                side.table.remove(slots);
                any = true;
            }
        }
        return any;
    }

    @Override
    protected long outputWatermark() {
        return watermark() == Time.START || watermark() == Time.END
                ? watermark()
                : watermark() - delay;
    }

    /// The changes that can have partners. The others are dealt with at once, and never kept.
    private Batch take(Inlet inlet, JoinSide side) {
        Batch all = dropsLateRows ? inlet.takeInTime(side.design.lifetime()) : inlet.take();
        Batch changes = inlet.input().updates() ? Changes.net(inlet.input().types(), all) : all;
        if (side.design.solo().shows(/* matched= */ false)) {
            int[] alone = rule.unjoinable(changes);
            emit(side, new JoinSide.Solos(changes.filter(alone), new long[alone.length]));
        }
        return rule.joinable(changes);
    }

    private void meet(JoinSide own, Batch changes) {
        if (changes.rowCount() == 0) {
            return;
        }
        JoinSide other = own == left ? right : left;
        Multiset.Applied applied = own.apply(changes.loaded());
        long[] weights = Changes.weights(applied.rows());
        new Partners(rule, other, other == right, workshop)
                .find(
                        applied.rows(),
                        pairs -> {
                            long[] products = new long[pairs.rows().length];
                            for (int pair = 0; pair < products.length; pair++) {
                                int row = pairs.rows()[pair];
                                long count = other.count(pairs.slots()[pair]);
                                products[pair] = Math.multiplyExact(weights[row], count);
                                other.addPartners(pairs.slots()[pair], weights[row]);
                                if (applied.before()[row] == 0) {
                                    own.addPartners(applied.slots()[row], count);
                                }
                            }
                            if (kind.givesRightColumns()) {
                                give(Changes.weighted(pairs.both(), products));
                            }
                        });
    }

    private void emit(JoinSide side, JoinSide.Solos solos) {
        Batch rows = solos.rows();
        if (kind instanceof JoinKind.Mark) {
            give(rows.append(List.of(LongVector.of(solos.matched()))));
        } else if (!kind.givesRightColumns()) {
            give(rows);
        } else if (side == left) {
            give(rows.beside(Changes.nulls(Column.typesOf(rule.right()), rows.rowCount())));
        } else {
            give(
                    Changes.weighted(
                            Changes.nulls(Column.typesOf(rule.left()), rows.rowCount())
                                    .beside(rows),
                            Changes.weights(rows)));
        }
    }

    private void give(Batch changes) {
        output.emit(updates ? changes : Changes.unweighted(changes));
    }

    private void checkSingle(int slot) {
        if (kind == JoinKind.Plain.SINGLE && left.partners(slot) > 1) {
            throw SqlError.of(
                    ErrorCode.TOO_MANY_ROWS,
                    "a subquery that is used as a value gave more than one row");
        }
    }
}
