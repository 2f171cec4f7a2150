package dev.tarn.syntax.grammar.query;

import dev.tarn.error.Span;
import dev.tarn.syntax.grammar.token.Identifiers;
import dev.tarn.syntax.grammar.token.Tokens;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.TableExpression;
import dev.tarn.syntax.tree.TableModifiers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Flink's window table functions: `TUMBLE(TABLE t, DESCRIPTOR(time), size)`, HOP, CUMULATE and
/// SESSION.
final class WindowTables {
    /// The names of each function's intervals, in the order in which it takes them.
    private static final Map<String, List<String>> INTERVALS =
            Map.of(
                    "TUMBLE",
                    List.of("SIZE", "OFFSET"),
                    "HOP",
                    List.of("SLIDE", "SIZE", "OFFSET"),
                    "CUMULATE",
                    List.of("STEP", "SIZE", "OFFSET"),
                    "SESSION",
                    List.of("GAP"));

    private WindowTables() {}

    static boolean atFunction(Tokens in) {
        return INTERVALS.containsKey(in.key()) && in.at("<name> (");
    }

    static TableExpression function(Tokens in) {
        List<String> parameters = Objects.requireNonNull(INTERVALS.get(in.key()));
        Name function = Identifiers.name(in);
        in.expect("(");
        in.accept("DATA =>");
        TableExpression rows = in.nested(() -> rows(in));
        List<Expression> keys =
                function.text().equalsIgnoreCase("SESSION") && in.accept("PARTITION BY")
                        ? partitionKeys(in)
                        : List.of();
        in.expect(",");
        in.accept("TIMECOL =>");
        in.expect("DESCRIPTOR (");
        Expression time = Identifiers.reference(Identifiers.name(in));
        in.expect(")");
        List<Expression> arguments = new ArrayList<>(List.of(time));
        for (String parameter : parameters) {
            if (!in.accept(",")) {
                break;
            }
            if (!in.accept(parameter + " =>") && in.at("<name> =>")) {
                if (!in.source(in.span()).equalsIgnoreCase("`" + parameter + "`")) {
                    throw in.expected(parameter);
                }
                in.expect("<name> =>");
            }
            arguments.add(Expressions.expression(in));
        }
        in.expect(")");
        arguments.addAll(keys);
        return new TableExpression.Windowed(
                rows,
                Expression.Call.plain(function, List.copyOf(arguments), in.since(function.span())));
    }

    private static List<Expression> partitionKeys(Tokens in) {
        if (in.at("(")) {
            return in.bracketedList(Expressions::expression);
        }
        List<Expression> keys = new ArrayList<>(List.of(Expressions.expression(in)));
        while (!in.atAny(", DESCRIPTOR (", ", TIMECOL =>") && in.accept(",")) {
            keys.add(Expressions.expression(in));
        }
        return keys;
    }

    private static TableExpression rows(Tokens in) {
        Span start = in.span();
        if (!in.at("(")) {
            in.expect("TABLE");
        }
        return in.at("(")
                ? new TableExpression.Derived(Queries.bracketed(in), false, in.since(start))
                : new TableExpression.Named(Identifiers.qualified(in), TableModifiers.NONE);
    }
}
