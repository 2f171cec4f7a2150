package dev.tarn.storage.block;

import dev.tarn.vector.BytesVector;
import java.util.Arrays;

/// Turns text into the codes of a [SymbolTable]. One look in a small hash table finds a symbol of
/// three bytes or more, and one in a table of all pairs of bytes finds a shorter one.
final class SymbolEncoder {
    private static final int SLOT_BITS = 11;
    private static final int PAIR_COUNT = 1 << Short.SIZE;
    private static final int NO_SYMBOL = match(SymbolTable.ESCAPE, 1);

    private final char[] matchOfPair = new char[PAIR_COUNT];
    private final char[] matchOfSlot = new char[1 << SLOT_BITS];

    /// Side by side, the bytes of each slot's symbol and the mask that covers them.
    private final long[] slots = new long[2 << SLOT_BITS];

    /// No two symbols of three bytes or more may have the same [#slotOf].
    SymbolEncoder(SymbolTable table) {
        Arrays.fill(matchOfPair, 0, 1 << Byte.SIZE, (char) NO_SYMBOL);
        for (int slot = 0; slot < matchOfSlot.length; slot++) {
            // Nothing under an empty mask equals this.
            slots[2 * slot] = 1;
        }
        addAll(table, 1, 1);
        for (int filled = 1 << Byte.SIZE; filled < PAIR_COUNT; filled *= 2) {
            System.arraycopy(matchOfPair, 0, matchOfPair, filled, filled);
        }
        addAll(table, 2, Long.BYTES);
    }

    static int slotOf(long word) {
        return (((int) word << Byte.SIZE) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
    }

    static int lengthOf(int match) {
        return match >>> Byte.SIZE;
    }

    /// The code and the length of the longest symbol that `word` begins with. No symbol of several
    /// bytes ends with a zero, so one never matches past the end of a value.
    int longestAt(long word) {
        int slot = slotOf(word);
        long difference = (word & slots[2 * slot + 1]) ^ slots[2 * slot];
        // A branch here would be mispredicted half the time.
        int misses = (int) ((difference | -difference) >> 63);
        return (matchOfPair[(char) word] & misses) | (matchOfSlot[slot] & ~misses);
    }

    /// Writes a row's codes from `start` on, at most two for a byte, and gives where they end.
    int encode(BytesVector text, int row, byte[] codes, int start) {
        int end = text.offsets()[row + 1];
        int written = start;
        for (int position = text.offsets()[row]; position < end; ) {
            long word = text.wordAt(position, Math.min(Long.BYTES, end - position));
            int match = longestAt(word);
            codes[written++] = (byte) match;
            if (match == NO_SYMBOL) {
                codes[written++] = (byte) word;
            }
            position += lengthOf(match);
        }
        return written;
    }

    private void addAll(SymbolTable table, int shortest, int longest) {
        for (int code = 0; code < table.size(); code++) {
            SymbolTable.Symbol symbol = table.symbol(code);
            if (symbol.length() < shortest || symbol.length() > longest) {
                continue;
            }
            char match = (char) match(code, symbol.length());
            if (symbol.length() <= Short.BYTES) {
                matchOfPair[(int) symbol.word()] = match;
            } else {
                int slot = slotOf(symbol.word());
                slots[2 * slot] = symbol.word();
                slots[2 * slot + 1] = Words.lowBytes(-1, symbol.length());
                matchOfSlot[slot] = match;
            }
        }
    }

    private static int match(int code, int length) {
        return (length << Byte.SIZE) | code;
    }
}
