package dev.tarn.stream.compile;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ReadRequest;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.stream.flow.Lifetime;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/// What a dataflow is for, and the settings that shape it.
///
/// @param jobKey as in `ReadRequest`
/// @param rejects gives where the unreadable messages of a table go, if anywhere
public record Rules(
        Purpose purpose,
        Semantics semantics,
        Optional<String> jobKey,
        Function<Relation.Table, Optional<Consumer<ReadRequest.Reject>>> rejects) {
    public enum Purpose {
        /// It must always equal its query.
        VIEW,
        /// It gives what a batch would, over input that ends. So no row is late.
        BATCH,
        STREAM
    }

    public static Rules of(Purpose purpose, Semantics semantics) {
        return new Rules(purpose, semantics, Optional.empty(), _ -> Optional.empty());
    }

    /// Whether it keeps to what Flink does, where that is less than the query's plain meaning.
    boolean followsFlink() {
        return purpose == Purpose.STREAM && semantics.streamsAsFlink();
    }

    Lifetime lifetime() {
        return semantics
                .duration(Semantics.STATE_TTL)
                .filter(_ -> purpose == Purpose.STREAM)
                .<Lifetime>map(Lifetime.WhileUsed::new)
                .orElse(Lifetime.Forever.KEPT);
    }

    SqlError refuse(String what) {
        return SqlError.unsupported(
                what + (purpose == Purpose.VIEW ? " in a materialized view" : " over a stream"));
    }
}
