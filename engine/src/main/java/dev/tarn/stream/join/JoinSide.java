package dev.tarn.stream.join;

import dev.tarn.stream.change.Changes;
import dev.tarn.stream.change.Ints;
import dev.tarn.stream.flow.Input;
import dev.tarn.stream.flow.Lifetime;
import dev.tarn.stream.flow.Operator;
import dev.tarn.stream.state.Multiset;
import dev.tarn.stream.state.StateShape;
import dev.tarn.stream.state.StateTable;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import dev.tarn.vector.Batch;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;

/// The rows of one side of a join, each with its count and its number of partners.
public final class JoinSide {
    /// When a row is given without a partner beside it.
    public enum Solo {
        NEVER,
        UNMATCHED,
        MATCHED,
        /// With whether it has one.
        ALWAYS;

        boolean shows(boolean matched) {
            return this == ALWAYS || this == (matched ? MATCHED : UNMATCHED);
        }
    }

    public record Design(Input input, Solo solo, Lifetime lifetime) {}

    /// Rows that are given alone, or retracted, and whether each has a partner.
    record Solos(Batch rows, long[] matched) {}

    final Design design;
    final StateTable table;

    private final Operator owner;
    private final int countColumn;
    private final int partnersColumn;

    /// The rows that the piece at hand has touched, as they were before it.
    private final BitSet isTouched = new BitSet();

    private final Ints touched = new Ints();
    private LongStream.Builder countsBefore = LongStream.builder();
    private LongStream.Builder partnersBefore = LongStream.builder();

    JoinSide(Operator owner, String name, Design design, int keyCount) {
        this.owner = owner;
        this.design = design;
        List<Type> types = design.input().types();
        countColumn = types.size();
        partnersColumn = countColumn + 1;
        table =
                owner.newState(
                        name,
                        design.input().updates()
                                ? Multiset.shape(types, keyCount, 1)
                                : new StateShape(
                                        StateShape.concat(types, StateShape.longs(2)),
                                        keyCount,
                                        0));
    }

    /// Applies changes to distinct rows. One that is new has no partners yet.
    Multiset.Applied apply(Batch changes) {
        Multiset.Applied applied;
        if (design.input().updates()) {
            applied = new Multiset(table).apply(changes);
        } else {
            int rowCount = changes.rowCount();
            int[] slots =
                    table.add(
                            changes.append(
                                    List.of(
                                            ConstantVector.of(Value.of(1L), rowCount),
                                            ConstantVector.of(Value.of(0L), rowCount))));
            applied = new Multiset.Applied(changes, slots, new long[rowCount]);
        }
        owner.schedule(table, applied.slots(), design.lifetime(), applied.rows());
        if (design.input().updates() || showsChanges()) {
            for (int row = 0; row < applied.slots().length; row++) {
                touch(applied.slots()[row], applied.before()[row]);
            }
        }
        return applied;
    }

    long count(int slot) {
        return table.longAt(countColumn, slot);
    }

    long partners(int slot) {
        return table.longAt(partnersColumn, slot);
    }

    void addPartners(int slot, long more) {
        if (design.solo() != Solo.NEVER) {
            if (showsChanges()) {
                touch(slot, count(slot));
            }
            table.setLong(partnersColumn, slot, partners(slot) + more);
        }
    }

    /// The rows are read only as they are asked for, which must be before the slots change.
    Batch lazily(int[] slots) {
        return table.lazily(slots, countColumn);
    }

    /// Ends a piece: gives how the rows that stand alone have changed, retractions first, and lets
    /// go of the rows that are gone.
    List<Solos> settle(IntConsumer check) {
        int[] slots = touched.drain();
        long[] oldCounts = countsBefore.build().toArray();
        long[] oldPartners = partnersBefore.build().toArray();
        countsBefore = LongStream.builder();
        partnersBefore = LongStream.builder();
        Arrays.stream(slots).forEach(isTouched::clear);
        List<Solos> changes = new ArrayList<>();
        if (showsChanges()) {
            Arrays.stream(slots).filter(slot -> count(slot) > 0).forEach(check);
            IntToLongFunction kept =
                    row ->
                            (oldPartners[row] > 0) == (partners(slots[row]) > 0)
                                    ? Math.min(oldCounts[row], count(slots[row]))
                                    : 0;
            changes.add(
                    solos(
                            slots,
                            row -> kept.applyAsLong(row) - oldCounts[row],
                            row -> oldPartners[row] > 0));
            changes.add(
                    solos(
                            slots,
                            row -> count(slots[row]) - kept.applyAsLong(row),
                            row -> partners(slots[row]) > 0));
        }
        table.remove(Arrays.stream(slots).filter(slot -> count(slot) == 0).toArray());
        return changes;
    }

    /// Those of some rows that stand alone, now that no partner can come.
    Solos lastWord(int[] slots) {
        return solos(slots, row -> count(slots[row]), row -> partners(slots[row]) > 0);
    }

    private boolean showsChanges() {
        return design.solo() != Solo.NEVER && !design.lifetime().closes();
    }

    private Solos solos(int[] slots, IntToLongFunction weight, IntPredicate matched) {
        int[] shown =
                Changes.where(
                        slots.length,
                        row ->
                                design.solo().shows(matched.test(row))
                                        && weight.applyAsLong(row) != 0);
        return new Solos(
                Changes.weighted(
                        table.read(Rows.take(slots, shown), 0, countColumn),
                        Arrays.stream(shown).mapToLong(weight).toArray()),
                Arrays.stream(shown).mapToLong(row -> matched.test(row) ? 1 : 0).toArray());
    }

    private void touch(int slot, long countBefore) {
        if (!isTouched.get(slot)) {
            isTouched.set(slot);
            touched.add(slot);
            countsBefore.add(countBefore);
            partnersBefore.add(partners(slot));
        }
    }
}
