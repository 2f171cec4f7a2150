package dev.tarn.mysql.schema;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Reads a column's definition, as SHOW CREATE TABLE gives it or as ALTER TABLE was given it.
final class ColumnDefinition {
    private static final Map<String, String> SYNONYMS =
            Map.of("integer", "int", "bool", "tinyint", "boolean", "tinyint", "numeric", "decimal");

    /// With arguments, these become another type. So does MariaDB's JSON.
    private static final Set<Kind> FICKLE = Set.of(Kind.FLOAT, Kind.TEXT, Kind.BLOB, Kind.YEAR);

    private final Column column;
    private Optional<String> initial = Optional.empty();
    private Optional<String> charset = Optional.empty();
    private boolean isUnsigned;
    private boolean isNullable = true;
    private boolean saysNull;
    private boolean isPlain;

    /// Reads up to any FIRST or AFTER.
    ColumnDefinition(Words in, String tableCharset) {
        Words.Word name = in.next();
        String written = in.name().toLowerCase(Locale.ROOT);
        String type = SYNONYMS.getOrDefault(written, written);
        Kind kind = Kind.of(type);
        List<Words.Word> arguments = in.at("(") ? in.list() : List.of();
        isPlain =
                name.isPlain()
                        && !name.is("IF")
                        && kind != Kind.UNKNOWN
                        && kind != Kind.JSON
                        && (arguments.isEmpty() || !FICKLE.contains(kind))
                        && arguments.stream().allMatch(ColumnDefinition::isPlainArgument);
        while (!in.endsElement() && !in.at("FIRST", "AFTER")) {
            readOption(in);
        }
        isPlain &= kind != Kind.TIMESTAMP || saysNull;
        String characters = kind.hasCharacters() ? charset.orElse(tableCharset) : "";
        isPlain &= !characters.equals("binary");
        column =
                new Column(
                        name.text(),
                        new ColumnType(
                                type,
                                kind,
                                arguments.stream().map(Words.Word::text).toList(),
                                isUnsigned,
                                characters),
                        isNullable);
    }

    Column column() {
        return column;
    }

    /// The column, if it is certain what the server has made of the definition.
    Column certainColumn() {
        if (!isPlain) {
            throw new NotUnderstood();
        }
        return column;
    }

    /// The text of what a new column holds in the old rows. None is NULL.
    Optional<String> initialText() {
        if (initial.isEmpty() && isNullable) {
            return Optional.empty();
        }
        ColumnType type = column.type();
        String text =
                initial.orElseGet(() ->
                        switch (type.kind()) {
                            case INTEGER, DECIMAL -> "0";
                            case ENUM -> type.arguments().getFirst();
                            default -> "";
                        });
        boolean isAsWritten =
                switch (type.kind()) {
                    case INTEGER -> text.matches("-?\\d{1,18}");
                    case DECIMAL ->
                            text.matches("-?\\d+(\\.\\d+)?")
                                    && new BigDecimal(text).scale() <= type.scale();
                    case CHAR, VARCHAR, TEXT -> !text.endsWith(" ");
                    case ENUM -> type.arguments().contains(text);
                    default -> false;
                };
        if (!isAsWritten) {
            throw new NotUnderstood();
        }
        return Optional.of(text);
    }

    static String charsetOf(String collation) {
        String name = collation.toLowerCase(Locale.ROOT).replaceFirst("_.*", "");
        return name.equals("utf8") ? "utf8mb3" : name;
    }

    private void readOption(Words in) {
        if (in.accept("UNSIGNED", "ZEROFILL")) {
            isUnsigned = true;
        } else if (in.accept("NOT NULL")) {
            isNullable = false;
        } else if (in.accept("NULL")) {
            saysNull = true;
        } else if (in.accept("CHARACTER SET", "CHARSET", "COLLATE")) {
            String named = charsetOf(in.name());
            charset = charset.or(() -> Optional.of(named));
            isPlain &= Charsets.find(charset.get()).isPresent();
        } else if (in.accept("COMMENT")) {
            in.next();
        } else if (in.accept("DEFAULT")) {
            readDefault(in);
        } else {
            isPlain = false;
            in.skip();
        }
    }

    private void readDefault(Words in) {
        if (in.at("(")) {
            isPlain = false;
        } else if (in.accept("TRUE")) {
            initial = Optional.of("1");
        } else if (in.accept("FALSE")) {
            initial = Optional.of("0");
        } else if (!in.accept("NULL")) {
            String sign = in.accept("-") ? "-" : "";
            Words.Word value = in.next();
            initial = Optional.of(sign + value.text());
            isPlain &=
                    value.isPlain()
                            && (value.quote() == '\''
                                    || value.text().matches("(0|[1-9]\\d*)(\\.\\d+)?"));
        }
    }

    private static boolean isPlainArgument(Words.Word argument) {
        return argument.isPlain()
                && (argument.quote() == '\''
                        ? !argument.text().endsWith(" ")
                        : argument.text().matches("\\d+"));
    }
}
