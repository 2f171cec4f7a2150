package dev.tarn.stream.compile;

import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.stream.flow.Input;
import java.util.List;
import java.util.stream.Stream;

/// The input of an operator, with a column for each expression that it reads.
record Prepared(Input input, List<Column> layout, List<Expr> values, Facts facts) {
    int positionOf(Expr value) {
        return values.indexOf(value);
    }

    /// Its layout, and then these.
    List<Column> plus(List<Column> more) {
        return Stream.concat(layout.stream(), more.stream()).toList();
    }
}
