package dev.tarn.mysql.wire;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.Set;
import java.util.function.Supplier;

/// An error that the server has answered with.
public final class Refusal extends RuntimeException {

    public static final int LOG_IS_GONE = 1236;

    private static final int NO_SUCH_TABLE = 1146;
    private static final int TABLE_HAS_CHANGED = 1412;

    private static final long serialVersionUID = 1;
    private static final Set<Integer> DENIALS = Set.of(1044, 1045, 1142, 1143, 1227);

    /// Marked as crashed, of an engine that is not loaded, or without its files.
    private static final Set<Integer> BROKEN_TABLES = Set.of(1194, 1195, 1286, 1812, 1814, 1932);

    private final int number;
    private final String text;

    Refusal(int number, String text) {
        super(text);
        this.number = number;
        this.text = text;
    }

    /// Does work that talks to a server, and words its refusals for the user.
    public static <T> T reporting(Supplier<T> work) {
        try {
            return work.get();
        } catch (Refusal refusal) {
            throw refusal.toError();
        }
    }

    public int number() {
        return number;
    }

    public String text() {
        return text;
    }

    /// Whether one table is at fault, and will be the next time too.
    public boolean barsTable() {
        return isDenial() || BROKEN_TABLES.contains(number);
    }

    private boolean isDenial() {
        return DENIALS.contains(number);
    }

    private SqlError toError() {
        if (number == NO_SUCH_TABLE || number == TABLE_HAS_CHANGED) {
            return SqlError.of(ErrorCode.CONFLICT, "a table changed during its copy: %s", text);
        }
        SqlError error = SqlError.of(ErrorCode.IO_FAILURE, "MySQL's error %d: %s", number, text);
        return isDenial()
                ? error.withHint(
                        "GRANT SELECT on the database, and REPLICATION SLAVE, REPLICATION CLIENT"
                                + " ON *.*")
                : error;
    }
}
