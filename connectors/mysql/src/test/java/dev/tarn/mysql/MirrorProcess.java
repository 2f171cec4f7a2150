package dev.tarn.mysql;

/// A process to be killed. It runs a mirror with a view, and keeps printing the sum of all
/// balances, which no whole transaction changes, and the last move.
final class MirrorProcess {
    private MirrorProcess() {}

    /// Takes the database's folder, and the statement that makes the mirror.
    static void main(String[] arguments) throws Exception {
        try (var tarn = new Sql("jdbc:tarn:" + arguments[0])) {
            tarn.run(
                    arguments[1],
                    "CREATE MATERIALIZED VIEW IF NOT EXISTS branches AS "
                            + KillTest.BRANCHES.formatted("d."));
            while (!System.out.checkError()) {
                System.out.println(
                        tarn.value(
                                "SELECT sum(total), (SELECT max(id) FROM d.moves) FROM branches"));
                Thread.sleep(20);
            }
        }
    }
}
