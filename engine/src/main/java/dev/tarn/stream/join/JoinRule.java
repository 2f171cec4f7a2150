package dev.tarn.stream.join;

import dev.tarn.expression.Column;
import dev.tarn.expression.Expr;
import dev.tarn.expression.evaluate.Evaluator;
import dev.tarn.type.Type;
import dev.tarn.vector.Batch;
import dev.tarn.vector.Rows;
import dev.tarn.vector.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What makes two rows partners. Each side's rows start with their keys.
///
/// @param nullsAreEqual for each key
/// @param residual over the columns of both sides
public record JoinRule(
        List<Column> left, List<Column> right, List<Boolean> nullsAreEqual, Expr residual) {
    List<Type> keyTypes() {
        return Column.typesOf(left.subList(0, nullsAreEqual.size()));
    }

    /// The rows that can have no partner, since a key is NULL.
    int[] unjoinable(Batch rows) {
        return Vectors.nullInAny(
                        IntStream.range(0, nullsAreEqual.size())
                                .filter(key -> !nullsAreEqual.get(key))
                                .mapToObj(rows::column)
                                .toList())
                .rows();
    }

    Batch joinable(Batch rows) {
        return rows.filter(Rows.complement(unjoinable(rows), rows.rowCount()));
    }

    /// Gives the pairs that pass the residual.
    Evaluator test() {
        return Evaluator.of(residual, Stream.concat(left.stream(), right.stream()).toList());
    }
}
