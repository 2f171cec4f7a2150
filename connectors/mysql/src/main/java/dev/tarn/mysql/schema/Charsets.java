package dev.tarn.mysql.schema;

import dev.tarn.type.Bytes;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;

/// Turns text in MySQL's character sets into UTF-8.
public final class Charsets {
    private static final Map<String, String> JAVA_NAMES =
            Map.ofEntries(
                    Map.entry("utf8mb4", "UTF-8"),
                    Map.entry("utf8mb3", "UTF-8"),
                    Map.entry("ascii", "US-ASCII"),
                    Map.entry("latin1", "windows-1252"),
                    Map.entry("latin2", "ISO-8859-2"),
                    Map.entry("latin5", "ISO-8859-9"),
                    Map.entry("cp1250", "windows-1250"),
                    Map.entry("cp1251", "windows-1251"),
                    Map.entry("koi8r", "KOI8-R"),
                    Map.entry("gb2312", "GB2312"),
                    Map.entry("gbk", "GBK"),
                    Map.entry("gb18030", "GB18030"),
                    Map.entry("big5", "Big5"),
                    Map.entry("sjis", "Shift_JIS"),
                    Map.entry("cp932", "windows-31j"),
                    Map.entry("ujis", "EUC-JP"),
                    Map.entry("euckr", "x-windows-949"),
                    Map.entry("ucs2", "UTF-16BE"),
                    Map.entry("utf16", "UTF-16BE"),
                    Map.entry("utf16le", "UTF-16LE"),
                    Map.entry("utf32", "UTF-32BE"));

    private Charsets() {}

    static Optional<Charset> find(String name) {
        return Optional.ofNullable(JAVA_NAMES.get(name)).map(Charset::forName);
    }

    public static Bytes toUtf8(Bytes text, String charset) {
        if (charset.startsWith("utf8")) {
            return text;
        }
        char[] characters =
                new String(text.array(), text.offset(), text.length(), find(charset).orElseThrow())
                        .toCharArray();
        // MySQL's latin1 keeps the five bytes that Windows leaves without a meaning.
        if (charset.equals("latin1")) {
            for (int index = 0; index < characters.length; index++) {
                if (characters[index] == '\uFFFD') {
                    characters[index] = (char) (text.at(index) & 0xFF);
                }
            }
        }
        return Bytes.of(new String(characters));
    }
}
