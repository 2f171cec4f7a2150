package dev.tarn.storage.scan;

import dev.tarn.catalog.StoredColumn;
import dev.tarn.storage.part.BlockSummary;
import dev.tarn.storage.part.PartReader;
import dev.tarn.storage.table.Fate;
import dev.tarn.storage.table.Lives;
import dev.tarn.storage.table.Mask;
import dev.tarn.storage.table.SystemColumns;
import dev.tarn.storage.table.TableData;
import dev.tarn.storage.table.TablePart;
import dev.tarn.storage.table.Versions;
import dev.tarn.type.Value;
import dev.tarn.vector.ConstantVector;
import dev.tarn.vector.LongVector;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Applies a [Reading] to the parts of one table.
record Visibility(TableData table, Reading reading) {
    /// False only if it shows no row of the part.
    boolean touches(TablePart part) {
        long firstCommit = part.place().firstCommit();
        return switch (reading) {
            case Reading.Plain plain ->
                    switch (plain) {
                        case CURRENT -> part.currentRows() > 0;
                        case PARTITION_WINNERS -> !part.isHistory();
                        case ALL_VERSIONS, EVERYTHING -> true;
                    };
            case Reading.AtCommit(long commit) ->
                    firstCommit <= commit && (part.lastCommit() > commit || part.currentRows() > 0);
            case Reading.AtVersion _ -> part.erasedAt().isEmpty();
            case Reading.Changes(long after, long through) ->
                    firstCommit <= through && part.lastCommit() > after;
        };
    }

    /// The rows from `from` up to `to`, all in `group`, that it leaves out, counted from `from`.
    BitSet leftOut(TablePart part, int group, int from, int to) {
        int start = part.file().open().startOf(group);
        Function<Function<Mask, BitSet>, BitSet> masked =
                set -> set.apply(part.mask(group, table.layout())).get(from - start, to - start);
        var lives = new Lives(part, from, to);
        return switch (reading) {
            case Reading.Plain plain ->
                    switch (plain) {
                        case CURRENT ->
                                part.counts().hidden() == 0
                                        ? new BitSet(0)
                                        : masked.apply(Mask::hidden);
                        case PARTITION_WINNERS -> masked.apply(Mask::replaced);
                        case ALL_VERSIONS -> noVersions(lives, masked.apply(Mask::erased));
                        case EVERYTHING -> new BitSet(0);
                    };
            case Reading.AtCommit(long commit) when part.lastCommit() <= commit ->
                    masked.apply(Mask::hidden);
            case Reading.AtCommit(long commit) ->
                    either(
                            outside(lives.added(), lives.met(Fate.OUTRANKED), commit),
                            masked.apply(Mask::markers));
            case Reading.AtVersion(long version) when missesGroup(part, group, version) ->
                    all(to - from);
            case Reading.AtVersion(long version) ->
                    either(
                            either(
                                    notValidAt(part, group, from, to, version),
                                    lives.markedAsEndedBy(version)),
                            either(masked.apply(Mask::erased), masked.apply(Mask::markers)));
            case Reading.Changes(long after, long through) ->
                    either(unchanged(lives, after, through), masked.apply(Mask::markers));
        };
    }

    /// A row that lost a tie was never a version of its own.
    private BitSet noVersions(Lives lives, BitSet erased) {
        Optional<StoredColumn> version = table.version();
        if (version.isEmpty()) {
            long[] added = lives.added();
            long[] outranked = lives.met(Fate.OUTRANKED);
            return where(added.length, row -> added[row] == outranked[row]);
        }
        long[] versions = lives.versions(version.get());
        LongVector validTo = lives.validTo();
        return either(
                where(
                        versions.length,
                        row -> !validTo.isNull(row) && validTo.values()[row] == versions[row]),
                erased);
    }

    /// By what the part itself says, which its marks can only shorten.
    private BitSet notValidAt(TablePart part, int group, int from, int to, long version) {
        PartReader reader = part.file().open();
        StoredColumn column = table.version().orElseThrow();
        var stretch = new Pruning.Stretch(group, from, to);
        BitSet rows =
                Sieve.rowsAtMost(reader, column, stretch, version)
                        .orElseGet(
                                () -> atMost(new Lives(part, from, to).versions(column), version));
        rows.flip(0, to - from);
        rows.or(
                Sieve.rowsAtMost(reader, SystemColumns.VALID_TO, stretch, version)
                        .orElseGet(() -> endedBy(reader, from, to, version)));
        return rows;
    }

    private static BitSet endedBy(PartReader part, int from, int to, long version) {
        var ends = (LongVector) part.column(SystemColumns.VALID_TO).read(from, to).flatten();
        BitSet ended = atMost(ends.values(), version);
        ended.andNot(ends.nulls().toBitSet());
        return ended;
    }

    private boolean missesGroup(TablePart part, int group, long version) {
        PartReader reader = part.file().open();
        BlockSummary validTo = reader.column(SystemColumns.VALID_TO).summary(group);
        return ordered(
                                reader.column(table.version().orElseThrow())
                                        .summary(group)
                                        .bounds()
                                        .orElseThrow()
                                        .min())
                        > version
                || (validTo.nullCount() == 0
                        && validTo.bounds().orElseThrow().max().asLong() <= version);
    }

    private static long ordered(Value version) {
        return Versions.ordered(version.type(), ConstantVector.of(version, 1))[0];
    }

    private static BitSet unchanged(Lives lives, long after, long through) {
        long[] added = lives.added();
        long[] outranked = lives.met(Fate.OUTRANKED);
        BitSet alike = outside(added, outranked, after);
        alike.xor(outside(added, outranked, through));
        alike.flip(0, added.length);
        return alike;
    }

    private static BitSet outside(long[] added, long[] outranked, long wanted) {
        long commit = Math.min(wanted, Lives.NEVER - 1);
        BitSet notYet = atMost(added, commit);
        notYet.flip(0, added.length);
        return either(notYet, atMost(outranked, commit));
    }

    private static BitSet atMost(long[] values, long limit) {
        long[] words = new long[Math.ceilDiv(values.length, Long.SIZE)];
        for (int index = 0; index < words.length; index++) {
            long word = 0;
            for (int row = index * Long.SIZE;
                    row < Math.min(values.length, (index + 1) * Long.SIZE);
                    row++) {
                // Without a branch, which versions on both sides of the limit would mispredict.
                long value = values[row];
                long difference = limit - value;
                word |= (~(difference ^ ((limit ^ value) & (difference ^ limit))) >>> 63) << row;
            }
            words[index] = word;
        }
        return BitSet.valueOf(words);
    }

    private static BitSet where(int rowCount, IntPredicate test) {
        var rows = new BitSet(rowCount);
        IntStream.range(0, rowCount).filter(test).forEach(rows::set);
        return rows;
    }

    private static BitSet all(int rowCount) {
        var rows = new BitSet(rowCount);
        rows.set(0, rowCount);
        return rows;
    }

    private static BitSet either(BitSet changed, BitSet other) {
        changed.or(other);
        return changed;
    }
}
