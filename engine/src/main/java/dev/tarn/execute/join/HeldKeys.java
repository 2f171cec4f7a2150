package dev.tarn.execute.join;

import dev.tarn.type.Layout;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.LongVector;
import dev.tarn.vector.key.KeyIndex;
import dev.tarn.vector.key.Ordering;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/// The keys of a join's held rows, each with a number. Any number of threads may look one up.
interface HeldKeys {
    /// The keys of some rows.
    ///
    /// @param ids the number of each row's key, which is the row's own if all keys differ
    record Numbered(HeldKeys keys, int[] ids, int keyCount) {}

    /// The number of each row's key, or [KeyIndex#MISSING].
    int[] find(Batch keys);

    long retainedBytes();

    /// Numbers the keys in the quickest way that they allow.
    ///
    /// @param keys none of whose rows is to match if it has a NULL, unless `nullsMatch`
    /// @param setOf the values of a key column that is plain longs
    static Numbered of(
            List<Type> types, Batch keys, boolean nullsMatch, IntFunction<KeySet> setOf) {
        boolean arePlain =
                !nullsMatch
                        && keys.rowCount() > 0
                        && types.stream()
                                .allMatch(type ->
                                        type.layout() == Layout.LONG && Ordering.isNormal(type));
        Optional<Numbered> quick =
                !arePlain || types.isEmpty()
                        ? Optional.empty()
                        : types.size() == 1
                                ? RankedKeys.of(
                                        (LongVector) keys.column(0).flatten(), setOf.apply(0))
                                : PackedKeys.of(keys);
        return quick.orElseGet(() -> indexed(types, keys));
    }

    private static Numbered indexed(List<Type> types, Batch keys) {
        if (types.isEmpty()) {
            return new Numbered(new None(), new int[keys.rowCount()], 1);
        }
        KeyIndex index = KeyIndex.of(types);
        return new Numbered(new Indexed(index), index.add(keys.columns()), index.size());
    }

    /// Without any key, every row is a partner of every other.
    record None() implements HeldKeys {
        @Override
        public int[] find(Batch keys) {
            return new int[keys.rowCount()];
        }

        @Override
        public long retainedBytes() {
            return 0;
        }
    }

    record Indexed(KeyIndex index) implements HeldKeys {
        @Override
        public int[] find(Batch keys) {
            return index.find(keys.columns());
        }

        @Override
        public long retainedBytes() {
            return index.retainedBytes();
        }
    }
}
