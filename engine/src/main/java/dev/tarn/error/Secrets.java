package dev.tarn.error;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Keeps passwords out of what is shown. It reads SQL as text, since it must also serve for a
/// statement that does not parse.
public final class Secrets {
    public static final String HIDDEN = "[HIDDEN]";

    private static final String FROM_ENVIRONMENT = "env:";
    private static final Pattern REFERENCE = Pattern.compile(FROM_ENVIRONMENT + "[A-Za-z_]\\w*+");
    private static final String WORDS = "(?i)(?:password|secret|jaas|keystore\\.key|private\\.key)";
    private static final Pattern SECRET_WORD = Pattern.compile(WORDS);

    /// An option's name and its sign. The group is the name's closing quote.
    private static final Pattern SECRET_OPTION =
            Pattern.compile(WORDS + "[\\w.\\-]{0,200}+(['\"`]?+)\\s*+(?:=>|=|(?=['\"]))\\s*+");

    private static final Pattern OPTION_LIST =
            Pattern.compile("(?i)(?:WITH|OPTIONS|PROPERTIES)\\s*+\\(|\\bALTER\\b|^\\s*+SET\\b");
    private static final Pattern LOGIN = Pattern.compile("(?i)MySQL\\s*+\\(\\s*+");
    private static final Pattern COMMA = Pattern.compile("\\s*+,(?:\\s|--.*+|/\\*.*?\\*/)*+");
    private static final Pattern BARE_VALUE = Pattern.compile("[^\\s,)]*+");
    private static final Pattern AFTER_VALUE = Pattern.compile("\\s*+(?:[,);]|--|/\\*|\\z)");
    private static final int PASSWORD_ARGUMENT = 3;

    private Secrets() {}

    /// A value, or for `env:NAME` that of the environment's variable. Call it when connecting, and
    /// do not store what it gives.
    public static String resolve(String value) {
        if (!REFERENCE.matcher(value).matches()) {
            return value;
        }
        String name = value.substring(FROM_ENVIRONMENT.length());
        String found = System.getenv(name);
        if (found == null) {
            throw SqlError.of(
                            ErrorCode.INVALID_ARGUMENT,
                            "the environment variable %s is not set",
                            name)
                    .withHint("set it before Tarn starts");
        }
        return found;
    }

    public static boolean isSecret(String optionName) {
        return SECRET_WORD.matcher(optionName).find();
    }

    /// An option's value as it may be shown.
    public static String shown(String optionName, String value) {
        return isSecret(optionName) && !REFERENCE.matcher(value).matches() ? HIDDEN : value;
    }

    /// SQL as it may be shown.
    public static String hide(String sql) {
        var shown = new StringBuilder(sql);
        for (Span secret : find(sql).reversed()) {
            shown.replace(secret.start(), secret.end(), HIDDEN);
        }
        return shown.toString();
    }

    /// The same, where every character keeps its place.
    public static String blot(String sql) {
        char[] shown = sql.toCharArray();
        find(sql).forEach(secret -> Arrays.fill(shown, secret.start(), secret.end(), '*'));
        return new String(shown);
    }

    /// The secrets without their quotes, in order and apart.
    private static List<Span> find(String sql) {
        List<Span> values = new ArrayList<>(optionValues(sql));
        Matcher login = LOGIN.matcher(sql);
        for (int from = 0; login.find(from); from = values.getLast().end()) {
            values.addAll(passwordArguments(sql, login.end()));
        }
        values.sort(Comparator.comparingInt(Span::start));
        List<Span> secrets = new ArrayList<>();
        for (Span value : values) {
            Span secret = unquoted(sql, value);
            if (secret.end() > secret.start()
                    && !REFERENCE.matcher(secret.in(sql)).matches()
                    && (secrets.isEmpty() || secrets.getLast().end() <= secret.start())) {
                secrets.add(secret);
            }
        }
        return secrets;
    }

    /// Before any list of options, a bare name is that of a column.
    private static List<Span> optionValues(String sql) {
        List<Span> values = new ArrayList<>();
        if (!isSecret(sql)) {
            return values;
        }
        Matcher list = OPTION_LIST.matcher(sql);
        int listStart = list.find() ? list.start() : sql.length();
        Matcher option = SECRET_OPTION.matcher(sql);
        int from = 0;
        while (option.find(from)) {
            from = option.end();
            if (option.start() > listStart || option.group(1).equals("'")) {
                values.add(valueAt(sql, from));
                from = values.getLast().end();
            }
        }
        return values;
    }

    /// Where arguments are missing, the password may be the last.
    private static List<Span> passwordArguments(String sql, int start) {
        List<Span> arguments = new ArrayList<>(List.of(valueAt(sql, start)));
        Matcher comma = COMMA.matcher(sql);
        while (comma.region(arguments.getLast().end(), sql.length()).lookingAt()) {
            arguments.add(valueAt(sql, comma.end()));
        }
        int end = arguments.getLast().end();
        if (!isAfterValue(sql, end)) {
            int close = sql.indexOf(')', end);
            arguments.add(new Span(end, close < 0 ? sql.length() : close));
        }
        return arguments.subList(
                Math.min(PASSWORD_ARGUMENT, arguments.size() - 1), arguments.size());
    }

    /// Dialects differ on whether a backslash escapes a quote, so what follows the value decides.
    private static Span valueAt(String sql, int start) {
        if (sql.startsWith("$$", start)) {
            int close = sql.indexOf("$$", start + 2);
            return new Span(start, close < 0 ? sql.length() : close + 2);
        }
        if (!isQuote(sql, start)) {
            Matcher bare = BARE_VALUE.matcher(sql).region(start, sql.length());
            return new Span(start, bare.lookingAt() ? bare.end() : start);
        }
        int escaped = endOfQuote(sql, start, /* backslashEscapes= */ true);
        int plain = endOfQuote(sql, start, /* backslashEscapes= */ false);
        boolean isPlain = isAfterValue(sql, plain) && !isAfterValue(sql, escaped);
        return new Span(start, Math.min(sql.length(), isPlain ? plain : Math.max(plain, escaped)));
    }

    /// Past the end of the text, if the quote is never closed.
    private static int endOfQuote(String sql, int start, boolean backslashEscapes) {
        char quote = sql.charAt(start);
        int index = start + 1;
        while (index < sql.length()) {
            char character = sql.charAt(index++);
            boolean isDoubled = index < sql.length() && sql.charAt(index) == quote;
            if ((character == '\\' && backslashEscapes) || (character == quote && isDoubled)) {
                index++;
            } else if (character == quote) {
                return index;
            }
        }
        return sql.length() + 1;
    }

    private static Span unquoted(String sql, Span value) {
        if (value.end() == value.start() || !isQuote(sql, value.start())) {
            return value;
        }
        boolean isClosed =
                value.end() > value.start() + 1
                        && sql.charAt(value.end() - 1) == sql.charAt(value.start());
        return new Span(value.start() + 1, value.end() - (isClosed ? 1 : 0));
    }

    private static boolean isAfterValue(String sql, int index) {
        return index <= sql.length()
                && AFTER_VALUE.matcher(sql).region(index, sql.length()).lookingAt();
    }

    private static boolean isQuote(String sql, int index) {
        return index < sql.length() && "'\"`".indexOf(sql.charAt(index)) >= 0;
    }
}
