package dev.tarn.mysql.schema;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The tokens of one of MySQL's statements, read in turn.
final class Words {
    private static final Pattern UNQUOTED =
            Pattern.compile(
                    """
                    (?<skipped> \\s++ | /\\*M?!\\d*+ | \\*/ | /\\*.*?\\*/ | (?:--\\s|\\#)[^\\n]*+ )
                    | \\d++\\.\\d++ | [\\w$\\x{80}-\\x{10FFFF}]++ | .\
                    """,
                    Pattern.COMMENTS | Pattern.DOTALL);
    private static final String ESCAPES = "0bnrtZ";
    private static final String MEANINGS = "\0\b\n\r\t\032";

    /// @param quote a space if it has none
    /// @param isPlain whether it means the same in every character set and SQL mode
    record Word(String text, char quote, boolean isPlain) {
        boolean is(String keyword) {
            return quote == ' ' && text.equalsIgnoreCase(keyword);
        }
    }

    private final List<Word> words = new ArrayList<>();
    private int position;

    Words(String sql) {
        Matcher unquoted = UNQUOTED.matcher(sql);
        int index = 0;
        while (index < sql.length()) {
            if ("'\"`".indexOf(sql.charAt(index)) >= 0) {
                index = addQuoted(sql, index);
            } else if (unquoted.find(index)) {
                if (unquoted.group("skipped") == null && !unquoted.group().equals(";")) {
                    words.add(new Word(unquoted.group(), ' ', isPlain(unquoted.group())));
                }
                index = unquoted.end();
            }
        }
    }

    static String quoted(String text, char quote) {
        String escaped = quote == '`' ? text : text.replace("\\", "\\\\");
        return quote + escaped.replace("" + quote, "" + quote + quote) + quote;
    }

    boolean hasEnded() {
        return position == words.size();
    }

    /// Whether an element of a list, or the statement, ends here.
    boolean endsElement() {
        return hasEnded() || at(",") || at(")");
    }

    boolean at(String... phrases) {
        return Stream.of(phrases).anyMatch(phrase -> lengthOf(phrase) > 0);
    }

    /// Reads the first of the phrases that stands next, if any does.
    boolean accept(String... phrases) {
        for (String phrase : phrases) {
            int length = lengthOf(phrase);
            if (length > 0) {
                position += length;
                return true;
            }
        }
        return false;
    }

    void expect(String... phrases) {
        if (!accept(phrases)) {
            throw new NotUnderstood();
        }
    }

    Word next() {
        if (hasEnded()) {
            throw new NotUnderstood();
        }
        return words.get(position++);
    }

    String name() {
        return next().text();
    }

    TableId table(String database) {
        String first = name();
        return accept(".") ? new TableId(first, name()) : new TableId(database, first);
    }

    /// Reads one token, or all that a bracket holds.
    void skip() {
        int depth = 0;
        do {
            Word word = next();
            depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
        } while (depth > 0);
    }

    void skipElement() {
        while (!endsElement()) {
            skip();
        }
    }

    /// The first token of each element of a bracketed list.
    List<Word> list() {
        List<Word> firsts = new ArrayList<>();
        expect("(");
        do {
            if (at("(")) {
                firsts.add(words.get(position));
            } else {
                firsts.add(next());
            }
            skipElement();
        } while (accept(","));
        expect(")");
        return firsts;
    }

    List<String> names() {
        return list().stream().map(Word::text).toList();
    }

    /// All that could be the name of a table, anywhere in the statement.
    Set<TableId> mentions(String database) {
        Set<TableId> tables = new HashSet<>();
        for (int index = 0; index < words.size(); index++) {
            boolean isQualified = index >= 2 && words.get(index - 1).is(".");
            if (words.get(index).quote() != '\'') {
                tables.add(
                        new TableId(
                                isQualified ? words.get(index - 2).text() : database,
                                words.get(index).text()));
            }
        }
        return tables;
    }

    private int lengthOf(String phrase) {
        int index = position;
        for (String keyword : phrase.split(" ", -1)) {
            if (index == words.size() || !words.get(index++).is(keyword)) {
                return 0;
            }
        }
        return index - position;
    }

    private int addQuoted(String sql, int start) {
        char quote = sql.charAt(start);
        var text = new StringBuilder();
        int index = start + 1;
        while (index < sql.length()) {
            char character = sql.charAt(index++);
            boolean hasMore = index < sql.length();
            if (character == '\\' && quote != '`' && hasMore) {
                int known = ESCAPES.indexOf(sql.charAt(index));
                text.append(known < 0 ? sql.charAt(index) : MEANINGS.charAt(known));
                index++;
            } else if (character != quote) {
                text.append(character);
            } else if (hasMore && sql.charAt(index) == quote) {
                text.append(sql.charAt(index++));
            } else {
                break;
            }
        }
        words.add(new Word(text.toString(), quote, isPlain(sql.substring(start, index))));
        return index;
    }

    private static boolean isPlain(String written) {
        return written.chars().allMatch(character -> character < 0x80 && character != '\\');
    }
}
