package dev.tarn.syntax;

import java.util.Locale;
import java.util.Set;

/// Follows the tokens of one statement of a script, to tell where it ends. That is at a semicolon,
/// but for those inside a statement set, and for an INSERT whose data follows it.
final class StatementEnd {
    enum Verdict {
        GOES_ON,
        ENDS,
        DATA_FOLLOWS
    }

    private String first = "";
    private boolean isSet;
    private String previous = "";
    private String beforePrevious = "";
    private int depth;
    private boolean hasRows;

    /// @param token a word or a symbol, or empty for any other
    Verdict after(String token) {
        String key = token.toUpperCase(Locale.ROOT);
        first = first.isEmpty() && previous.isEmpty() ? key : first;
        isSet |=
                key.equals("SET")
                        && previous.equals("STATEMENT")
                        && Set.of("EXECUTE", "BEGIN", "AS").contains(beforePrevious);
        depth += key.equals("(") ? 1 : key.equals(")") ? -1 : 0;
        hasRows |= Set.of("SELECT", "VALUES", "FROM", "WITH").contains(key);
        Verdict verdict = verdictOn(key);
        beforePrevious = previous;
        previous = key;
        return verdict;
    }

    private Verdict verdictOn(String key) {
        if (key.equals(";")) {
            return !isSet || (previous.equals("END") && beforePrevious.equals(";"))
                    ? Verdict.ENDS
                    : Verdict.GOES_ON;
        }
        boolean namesFormat =
                first.equals("INSERT")
                        && !hasRows
                        && depth == 0
                        && previous.equals("FORMAT")
                        && key.matches("\\w+")
                        && !Set.of("INTO", "TABLE", ".", "ROW").contains(beforePrevious);
        return namesFormat ? Verdict.DATA_FOLLOWS : Verdict.GOES_ON;
    }
}
