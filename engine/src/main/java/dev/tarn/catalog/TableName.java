package dev.tarn.catalog;

/// The full name of a table or a view, spelled as it was created.
///
/// A temporary one lies in a hidden database of its session, which shadows a real one.
public record TableName(String database, String table) {
    /// No name that SQL can give a database starts with this.
    private static final char HIDDEN = '\0';

    private static final String STATE_PREFIX = HIDDEN + "state ";

    /// The database that holds what a session has made temporarily in `database`.
    public static String temporaryDatabase(long session, String database) {
        return temporaryPrefix(session) + database;
    }

    public static String temporaryPrefix(long session) {
        return HIDDEN + Long.toString(session) + HIDDEN;
    }

    public static boolean isHidden(String database) {
        return database.indexOf(HIDDEN) >= 0;
    }

    /// The hidden database with the state of the view or the job that has this id.
    public static String stateDatabase(long id) {
        return STATE_PREFIX + id;
    }

    public static boolean holdsState(String database) {
        return database.startsWith(STATE_PREFIX);
    }

    public boolean isTemporary() {
        return isHidden(database);
    }

    /// The database as the user knows it.
    public String shownDatabase() {
        return database.substring(database.lastIndexOf(HIDDEN) + 1);
    }

    @Override
    public String toString() {
        return shownDatabase() + "." + table;
    }
}
