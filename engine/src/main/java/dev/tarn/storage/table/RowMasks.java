package dev.tarn.storage.table;

import dev.tarn.catalog.TableLayout;
import dev.tarn.storage.part.PartReader;
import org.jspecify.annotations.Nullable;

/// Answers for single rows of a part from the masks of its groups. Rows that ascend cost least.
public final class RowMasks {
    private final TablePart part;
    private final TableLayout layout;
    private final PartReader reader;
    private @Nullable Mask mask;
    private int start;
    private int end;

    public RowMasks(TablePart part, TableLayout layout) {
        this.part = part;
        this.layout = layout;
        reader = part.file().open();
    }

    public boolean has(Fate fate, int row) {
        return maskOf(row).of(fate).get(row - start);
    }

    public boolean isHidden(int row) {
        return maskOf(row).hidden().get(row - start);
    }

    private Mask maskOf(int row) {
        if (mask == null || row < start || row >= end) {
            int group = reader.groupOf(row);
            mask = part.mask(group, layout);
            start = reader.startOf(group);
            end = reader.endOf(group);
        }
        return mask;
    }
}
