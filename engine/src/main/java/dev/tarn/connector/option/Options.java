package dev.tarn.connector.option;

import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Durations;
import dev.tarn.dialect.Names;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Secrets;
import dev.tarn.error.SqlError;
import dev.tarn.error.Suggestions;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Typed access to options. It remembers the names asked for, so that it can refuse the others.
public final class Options {
    private final String owner;
    private final Map<String, String> values;
    private final Set<String> asked = new LinkedHashSet<>();

    /// Wraps options whose names match in any case.
    ///
    /// @param owner what the options belong to, as a message names it
    public Options(String owner, Map<String, String> values) {
        this.owner = owner;
        this.values = new TreeMap<>(values);
    }

    /// Those that were given.
    public Set<String> names() {
        return Set.copyOf(values.keySet());
    }

    public Optional<String> text(String name) {
        asked.add(name);
        return Names.find(name, values.entrySet(), Map.Entry::getKey, Dialect.TARN)
                .map(Map.Entry::getValue);
    }

    /// The one of an option's names that was given, or else the first.
    public String spelling(String... names) {
        List<String> given = Stream.of(names).filter(name -> text(name).isPresent()).toList();
        if (given.size() > 1) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "\"%s\" and \"%s\" are one option of %s",
                    given.get(0),
                    given.get(1),
                    owner);
        }
        return given.isEmpty() ? names[0] : given.getFirst();
    }

    public Optional<Boolean> flag(String name) {
        return text(name)
                .map(value ->
                        switch (value.toLowerCase(Locale.ROOT)) {
                            case "true", "on", "1" -> true;
                            case "false", "off", "0" -> false;
                            default -> throw invalid(name, "true or false");
                        });
    }

    public Optional<Long> integer(String name, long least, long most) {
        return parsed(
                name,
                "a whole number from " + least + " to " + most,
                value -> {
                    long number = Long.parseLong(value.strip());
                    return number < least || number > most ? null : number;
                });
    }

    /// A number within the bounds, which are included.
    public Optional<BigDecimal> number(String name, BigDecimal least, BigDecimal most) {
        return parsed(
                name,
                "a number from " + least + " to " + most,
                value -> {
                    var number = new BigDecimal(value.strip());
                    // Rounding 1e-999999999 would take a number of that many digits.
                    boolean reasonable = Math.abs((long) number.scale()) <= Short.MAX_VALUE;
                    return reasonable && number.compareTo(least) >= 0 && number.compareTo(most) <= 0
                            ? number
                            : null;
                });
    }

    public Optional<Duration> duration(String name) {
        return parsed(name, Durations.EXAMPLE, value -> Durations.parse(value).orElse(null));
    }

    public Optional<Charset> charset(String name) {
        // PostgreSQL's WIN1252 is Java's windows-1252.
        return parsed(
                name,
                "an encoding such as UTF-8, windows-1252 or GBK",
                value -> Charset.forName(value.replaceFirst("(?i)^win(?=\\d)", "windows-")));
    }

    /// A value in a form of the caller's, which `expected` describes.
    ///
    /// @param parser refuses a value by giving null or throwing `IllegalArgumentException`
    public <T> Optional<T> parsed(
            String name, String expected, Function<String, @Nullable T> parser) {
        Optional<String> text = text(name);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        try {
            T value = parser.apply(text.get());
            if (value == null) {
                throw invalid(name, expected);
            }
            return Optional.of(value);
        } catch (IllegalArgumentException e) {
            throw invalid(name, expected).causedBy(e);
        }
    }

    public SqlError invalid(String name, String expected) {
        return SqlError.of(
                ErrorCode.INVALID_ARGUMENT,
                "the option \"%s\" of %s must be %s, not '%s'",
                name,
                owner,
                expected,
                Secrets.shown(name, text(name).orElse("")));
    }

    public SqlError missing(String name) {
        return SqlError.of(ErrorCode.INVALID_ARGUMENT, "%s needs the option \"%s\"", owner, name);
    }

    /// Hands over the options whose names start with `prefix`, without it.
    public Options under(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((name, value) -> {
            if (name.regionMatches(true, 0, prefix, 0, prefix.length())) {
                asked.add(name);
                found.put(name.substring(prefix.length()), value);
            }
        });
        return new Options("the " + prefix.replaceFirst("\\.$", "") + " format", found);
    }

    /// Accepts options that cannot change an answer.
    public void ignore(String... names) {
        asked.addAll(List.of(names));
    }

    /// Refuses any option that nobody has asked for.
    public void refuseOthers() {
        for (String name : others()) {
            throw SqlError.unsupported("the option \"" + name + "\" of " + owner)
                    .withHint(Suggestions.didYouMean(name, asked));
        }
    }

    /// The same where every option of the original engine has been asked for, so another is a
    /// mistake.
    public void rejectOthers() {
        for (String name : others()) {
            throw SqlError.of(ErrorCode.INVALID_ARGUMENT, "%s has no option \"%s\"", owner, name)
                    .withHint(Suggestions.didYouMean(name, asked));
        }
    }

    private List<String> others() {
        return values.keySet().stream()
                .filter(name -> asked.stream().noneMatch(name::equalsIgnoreCase))
                .toList();
    }
}
