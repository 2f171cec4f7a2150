package dev.tarn.storage.block;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/// Up to 255 strings of one to eight bytes, each of which one byte stands for. Any other byte is
/// written after the escape (Boncz, Neumann and Leis, "FSST: Fast Random Access String
/// Compression", 2020).
///
/// ```
/// | count: 1 | the length of each: 1 | the bytes of each: 8 |
/// ```
final class SymbolTable {
    static final int ESCAPE = 255;

    /// Its first byte is the lowest of `word`, and those past its length are zero.
    record Symbol(long word, int length) {}

    private final long[] words = new long[ESCAPE + 1];
    private final byte[] lengths = new byte[ESCAPE + 1];
    private final int count;

    SymbolTable(List<Symbol> symbols) {
        count = symbols.size();
        for (int code = 0; code < count; code++) {
            words[code] = symbols.get(code).word();
            lengths[code] = (byte) symbols.get(code).length();
        }
    }

    static SymbolTable open(ByteBuffer in) {
        byte[] lengths = new byte[in.get() & 0xFF];
        in.get(lengths);
        List<Symbol> symbols = new ArrayList<>(lengths.length);
        for (byte length : lengths) {
            symbols.add(new Symbol(in.getLong(), length));
        }
        return new SymbolTable(symbols);
    }

    void write(BlockOutput out) {
        out.reserve(1 + count * (1L + Long.BYTES))
                .put((byte) count)
                .put(lengths, 0, count)
                .asLongBuffer()
                .put(words, 0, count);
    }

    int size() {
        return count;
    }

    Symbol symbol(int code) {
        return new Symbol(words[code], lengths[code]);
    }

    /// Writes the first `end` bytes of what some codes stand for. Both arrays need eight bytes of
    /// room after their ends.
    void decode(byte[] codes, int from, int to, byte[] text, int end) {
        int index = from;
        int written = 0;
        while (index < to && written < end) {
            boolean hasRoom = index <= to - Long.BYTES && written <= end - Long.BYTES * Long.BYTES;
            if (hasRoom && !hasEscape(Words.get(codes, index))) {
                written = writeEight(Words.get(codes, index), text, written);
                index += Long.BYTES;
            } else if (codes[index] == (byte) ESCAPE) {
                text[written++] = codes[index + 1];
                index += 2;
            } else {
                written = write(codes[index++], text, written);
            }
        }
    }

    private static boolean hasEscape(long codes) {
        return ((~codes - 0x0101010101010101L) & codes & 0x8080808080808080L) != 0;
    }

    private int writeEight(long codes, byte[] text, int start) {
        int written = start;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            written = write((int) (codes >>> shift), text, written);
        }
        return written;
    }

    /// Takes the low byte of `code`. The next symbol overwrites the excess.
    private int write(int code, byte[] text, int at) {
        Words.put(text, at, words[code & 0xFF]);
        return at + lengths[code & 0xFF];
    }
}
