package dev.tarn.bench.auctions;

import java.util.List;

/// One event. A field is a `Long`, a `String` or an `Instant`.
///
/// @param fields in the order of the row that Nexmark's table has for its kind
public record Event(Kind kind, List<Object> fields) {
    /// In the order of the column `event_type`, and of the rows that follow it.
    public enum Kind {
        PERSON,
        AUCTION,
        BID
    }
}
