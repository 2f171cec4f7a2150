package dev.tarn.storage.block;

import dev.tarn.vector.BytesVector;
import dev.tarn.vector.BytesVectorBuilder;
import dev.tarn.vector.key.Hashing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/// Finds the symbols for some text. Each round encodes a sample with the last round's, and keeps
/// those symbols, and joins of two neighbours, that covered the most bytes.
final class SymbolLearner {
    private static final int ROUNDS = 5;
    private static final int SAMPLE_BYTES = 1 << 14;
    private static final int MOST_BYTES_OF_A_ROW = 512;

    /// A byte of the sample brings at most one join, besides the symbols and the single bytes.
    private static final int SLOT_COUNT = 2 * SAMPLE_BYTES;

    /// An escape takes two bytes, so single bytes are worth more than they cover.
    private static final int SINGLE_BYTE_GAIN = 8;

    private final BytesVector sample;

    /// A hash table of candidates. The top byte of each is not zero, so its word gives its length.
    private final long[] candidates = new long[SLOT_COUNT];

    private final int[] gains = new int[SLOT_COUNT];

    private SymbolLearner(BytesVector sample) {
        this.sample = sample;
    }

    /// Symbols that leave at most `mostShare` of the bytes, going by a sample.
    static Optional<SymbolTable> learn(BytesVector text, double mostShare) {
        var learner = new SymbolLearner(sampleOf(text));
        var table = new SymbolTable(List.of());
        for (int round = 1; round <= ROUNDS; round++) {
            int codeCount = learner.count(new SymbolEncoder(table), round < ROUNDS);
            if (round == ROUNDS
                    && codeCount > mostShare * learner.sample.offsets()[learner.sample.size()]) {
                return Optional.empty();
            }
            table = learner.best();
        }
        return Optional.of(table);
    }

    private static BytesVector sampleOf(BytesVector text) {
        var sample = new BytesVectorBuilder(0);
        int byteCount = 0;
        for (int draw = 0; byteCount < SAMPLE_BYTES && draw < SAMPLE_BYTES; draw++) {
            int row = Math.floorMod(Hashing.mix(draw), text.size());
            int length = Math.min(text.lengthAt(row), MOST_BYTES_OF_A_ROW);
            int skipped = Math.floorMod(Hashing.mix(~draw), text.lengthAt(row) - length + 1);
            sample.append(text.valueAt(row).slice(skipped, skipped + length));
            byteCount += length;
        }
        return sample.build();
    }

    /// Notes the gain of each candidate, and gives the size of the sample in codes.
    private int count(SymbolEncoder encoder, boolean joins) {
        Arrays.fill(gains, 0);
        int codeCount = 0;
        for (int row = 0; row < sample.size(); row++) {
            int end = sample.offsets()[row + 1];
            int earlierLength = 0;
            for (int position = sample.offsets()[row]; position < end; ) {
                long word = sample.wordAt(position, Math.min(Long.BYTES, end - position));
                int match = encoder.longestAt(word);
                int length = SymbolEncoder.lengthOf(match);
                codeCount += (match & 0xFF) == SymbolTable.ESCAPE ? 2 : 1;
                credit(Words.lowBytes(word, length));
                if (joins && length > 1) {
                    credit(Words.lowBytes(word, 1));
                }
                if (joins && earlierLength > 0 && earlierLength < Long.BYTES) {
                    credit(
                            sample.wordAt(
                                    position - earlierLength,
                                    Math.min(Long.BYTES, earlierLength + length)));
                }
                earlierLength = length;
                position += length;
            }
        }
        return codeCount;
    }

    private void credit(long word) {
        int slot = (int) Hashing.mix(word) & (SLOT_COUNT - 1);
        while (gains[slot] != 0 && candidates[slot] != word) {
            slot = (slot + 1) & (SLOT_COUNT - 1);
        }
        candidates[slot] = word;
        gains[slot] += lengthOf(word) == 1 ? SINGLE_BYTE_GAIN : lengthOf(word);
    }

    private SymbolTable best() {
        long[] ranked = new long[SLOT_COUNT];
        int count = 0;
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            ranked[count] = ((long) gains[slot] << Integer.SIZE) | slot;
            // One that was seen once gains nothing.
            count += gains[slot] > Long.BYTES ? 1 : 0;
        }
        Arrays.sort(ranked, 0, count);
        List<SymbolTable.Symbol> symbols = new ArrayList<>();
        var usedSlots = new BitSet();
        for (int rank = count - 1; rank >= 0 && symbols.size() < SymbolTable.ESCAPE; rank--) {
            long word = candidates[(int) ranked[rank]];
            if (lengthOf(word) > Short.BYTES) {
                if (usedSlots.get(SymbolEncoder.slotOf(word))) {
                    continue;
                }
                usedSlots.set(SymbolEncoder.slotOf(word));
            }
            symbols.add(new SymbolTable.Symbol(word, lengthOf(word)));
        }
        return new SymbolTable(symbols);
    }

    private static int lengthOf(long word) {
        return Long.BYTES - Long.numberOfLeadingZeros(word | 1) / Byte.SIZE;
    }
}
