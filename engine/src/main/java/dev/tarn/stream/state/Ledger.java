package dev.tarn.stream.state;

import dev.tarn.connector.Cancellation;
import dev.tarn.storage.Edit;
import dev.tarn.storage.Snapshot;
import dev.tarn.storage.Store;
import java.util.function.Consumer;
import java.util.function.Function;

/// The part of the database in which state is stored.
public interface Ledger {
    /// Looks at the tables with all that has been written, whether or not it is committed.
    <T> T read(Function<Snapshot, T> look);

    void write(Consumer<Edit> change);

    long newTableId();

    /// For state that is to be committed by `edit`, together with what else that has.
    static Ledger within(Edit edit, Store store) {
        return new Ledger() {
            @Override
            public <T> T read(Function<Snapshot, T> look) {
                return look.apply(edit.preview());
            }

            @Override
            public void write(Consumer<Edit> change) {
                change.accept(edit);
            }

            @Override
            public long newTableId() {
                return store.newTableId();
            }
        };
    }

    /// For state that is only ever spilled: each write is a commit of its own.
    static Ledger scratch(Store store, Cancellation cancellation) {
        return new Ledger() {
            @Override
            public <T> T read(Function<Snapshot, T> look) {
                try (Snapshot latest = store.snapshot()) {
                    return look.apply(latest);
                }
            }

            @Override
            public void write(Consumer<Edit> change) {
                try (Snapshot latest = store.snapshot();
                        Edit edit = latest.edit("SPILL", cancellation)) {
                    change.accept(edit);
                    edit.commit();
                }
            }

            @Override
            public long newTableId() {
                return store.newTableId();
            }
        };
    }
}
