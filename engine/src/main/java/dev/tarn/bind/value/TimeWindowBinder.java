package dev.tarn.bind.value;

import dev.tarn.dialect.Dialect;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.expression.Expr;
import dev.tarn.expression.Exprs;
import dev.tarn.function.window.Sessions;
import dev.tarn.function.window.TimeWindows;
import dev.tarn.syntax.tree.Expression;
import dev.tarn.type.IntervalType;
import dev.tarn.type.TimestampType;
import dev.tarn.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Binds Flink's windows of time: `TUMBLE(time, size)`, `HOP(time, slide, size)` and
/// `CUMULATE(time, step, size)`, each with an optional offset, and `SESSION(time, gap, keys...)`. A
/// row is repeated for each window that it falls in.
public record TimeWindowBinder(ExpressionBinder binder) {
    /// What a GROUP BY names, and the functions that read its key.
    private static final Pattern GROUP_WINDOW =
            Pattern.compile("(tumble|hop|session)(?:_(start|end|rowtime))?");

    private static final List<String> PARTS = List.of("start", "end", "rowtime");

    /// The window's start, its end and its last millisecond.
    public List<Expr> bindBounds(Expression.Call call) {
        Typing typing = binder.typing();
        List<Expr> bounds =
                new ArrayList<>(
                        typing.fieldsOf(
                                window(
                                        call.name().text().toLowerCase(Locale.ROOT),
                                        call,
                                        /* isGroupWindow= */ false),
                                call.span()));
        if (binder.context().dialect() == Dialect.FLINK) {
            bounds.add(asTimeOf(call, bounds.removeLast()));
        }
        return bounds;
    }

    /// Present if `call` is a group window, or a function such as `TUMBLE_START`.
    Optional<Expr> bindGroupWindow(Expression.Call call) {
        Matcher name = GROUP_WINDOW.matcher(call.name().text().toLowerCase(Locale.ROOT));
        if (binder.context().dialect() == Dialect.CLICKHOUSE || !name.matches()) {
            return Optional.empty();
        }
        Expr window = window(name.group(1), call, /* isGroupWindow= */ true);
        if (name.group(2) == null) {
            return Optional.of(window);
        }
        Expr part = binder.typing().fieldsOf(window, call.span()).get(PARTS.indexOf(name.group(2)));
        return Optional.of(
                name.group(2).equals("rowtime") && binder.context().dialect() == Dialect.FLINK
                        ? asTimeOf(call, part)
                        : part);
    }

    /// In Flink a window's last millisecond is an instant if the call's time is one.
    private Expr asTimeOf(Expression.Call call, Expr lastMoment) {
        var time = (TimestampType) binder.bind(call.arguments().getFirst()).type();
        return binder.typing()
                .cast(
                        lastMoment,
                        new TimestampType(TimeWindows.TIME.precision(), time.zone()),
                        call.span());
    }

    private Expr window(String kind, Expression.Call call, boolean isGroupWindow) {
        int intervalCount = kind.equals("tumble") || kind.equals("session") ? 1 : 2;
        List<Expression> arguments = call.arguments();
        if (kind.equals("session")
                && (isGroupWindow ? arguments.size() == 2 : arguments.size() >= 2)) {
            var sessions = new Sessions(micros(arguments.get(1)), isGroupWindow);
            List<Expr> values =
                    Stream.concat(
                                    Stream.of(reading(call)),
                                    arguments.stream().skip(2).map(binder::bind))
                            .toList();
            return binder.unnest(
                    new Expr.Call(
                            "sessions",
                            sessions,
                            sessions.function(Exprs.typesOf(values)),
                            values,
                            binder.context().locate(call.span())),
                    call.span());
        }
        if (kind.equals("session")) {
            throw SqlError.at(
                    call.span(),
                    ErrorCode.TYPE_MISMATCH,
                    "%s takes a time and a gap",
                    call.name().text());
        }
        if (arguments.size() <= intervalCount || arguments.size() > intervalCount + 2) {
            throw SqlError.at(
                    call.span(),
                    ErrorCode.TYPE_MISMATCH,
                    "%s takes a time, %d intervals and perhaps an offset",
                    call.name().text(),
                    intervalCount);
        }
        long first = micros(arguments.get(1));
        long size = micros(arguments.get(intervalCount));
        var windows =
                new TimeWindows(
                        size,
                        kind.equals("hop") ? first : size,
                        kind.equals("cumulate") ? first : size,
                        arguments.size() > intervalCount + 1 ? micros(arguments.getLast()) : 0);
        Span span = call.span();
        return binder.unnest(
                new Expr.Call(
                        "windows",
                        windows,
                        windows.function(),
                        List.of(reading(call)),
                        binder.context().locate(span)),
                span);
    }

    /// What the clocks show at the call's time.
    private Expr reading(Expression.Call call) {
        Expression syntax = call.arguments().getFirst();
        Expr time = binder.bind(syntax);
        if (!(time.type() instanceof TimestampType)) {
            throw SqlError.at(
                    syntax.span(),
                    ErrorCode.TYPE_MISMATCH,
                    "a window needs a timestamp, and this is %s",
                    time.type());
        }
        return binder.typing().cast(time, TimeWindows.TIME, call.span());
    }

    private long micros(Expression syntax) {
        Value length =
                Typing.constant(binder.bind(syntax), "the length of a window", syntax.span());
        if (length.isNull()
                || !(length.type() instanceof IntervalType)
                || length.type() == IntervalType.MONTHS) {
            throw SqlError.at(
                    syntax.span(),
                    ErrorCode.TYPE_MISMATCH,
                    "a window needs an interval of days or less");
        }
        Expr exact =
                binder.typing()
                        .cast(new Expr.Literal(length), IntervalType.MICROSECONDS, syntax.span());
        return Typing.constant(exact, "the length of a window", syntax.span()).asLong();
    }
}
