package dev.tarn.storage.scan;

import dev.tarn.storage.part.PartReader;
import dev.tarn.storage.table.Fate;
import dev.tarn.storage.table.Marks;
import dev.tarn.storage.table.SystemColumns;
import dev.tarn.storage.table.TablePart;
import java.util.List;
import java.util.stream.Stream;

/// Finds the rows of a part that a commit after `after` may have added or marked, without reading
/// the others, so that following a large table costs what has changed.
record ChangedRows(TablePart part, long after) {
    /// Stretches within `whole` that hold them all.
    List<Pruning.Stretch> within(Pruning.Stretch whole) {
        PartReader reader = part.file().open();
        boolean isAll =
                part.place().firstCommit() > after
                        || part.erasedAt().orElse(0) > after
                        || Stream.of(SystemColumns.ADDED, Fate.OUTRANKED.column())
                                .filter(reader::has)
                                .anyMatch(column ->
                                        reader.column(column)
                                                        .summary(whole.group())
                                                        .bounds()
                                                        .orElseThrow()
                                                        .max()
                                                        .asLong()
                                                > after);
        if (isAll) {
            return List.of(whole);
        }
        long first = whole.to();
        long last = -1;
        for (Marks run : part.marks()) {
            Marks inside = run.lastCommit() > after ? run.onRows(whole.from(), whole.to()) : run;
            if (run.lastCommit() > after && inside.size() > 0) {
                long[] rows = inside.rows();
                long[] commits = inside.commits();
                for (int index = 0; index < rows.length; index++) {
                    if (commits[index] > after) {
                        first = Math.min(first, rows[index]);
                        last = Math.max(last, rows[index]);
                    }
                }
            }
        }
        return last < 0
                ? List.of()
                : List.of(new Pruning.Stretch(whole.group(), (int) first, (int) last + 1));
    }
}
