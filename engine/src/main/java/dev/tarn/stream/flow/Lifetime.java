package dev.tarn.stream.flow;

import java.time.Duration;

/// How long an operator keeps what it knows of a row.
public sealed interface Lifetime {

    enum Forever implements Lifetime {
        KEPT
    }

    /// State TTL: until it has not been written for so long. It is then forgotten without a word.
    record WhileUsed(Duration length) implements Lifetime {}

    /// Until the time in one of its columns, when all that concerns it is known.
    record Until(int column, Time time) implements Lifetime {}

    default boolean closes() {
        return this instanceof Until;
    }
}
