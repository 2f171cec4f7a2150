package dev.tarn.connector.file;

import dev.tarn.dialect.Dialect;
import dev.tarn.dialect.Semantics;
import dev.tarn.error.SqlError;
import dev.tarn.function.cast.Casts;
import dev.tarn.function.cast.ValueText;
import dev.tarn.type.DecimalType;
import dev.tarn.type.Field;
import dev.tarn.type.TextType;
import dev.tarn.type.Type;
import dev.tarn.type.Value;
import java.math.BigDecimal;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// The `column=value` folders of a table's partitions.
///
/// @param nullName stands for NULL and for the empty string. In a text column Hive reads it as it
///   is.
public record PartitionPaths(List<Field> key, String nullName, Semantics semantics) {
    public static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
    public static final String FLINK_NULL = "__DEFAULT_PARTITION__";
    private static final String ESCAPED = "\"#%'*/:=?\\{[]^";
    private static final Pattern ESCAPE = Pattern.compile("(%\\p{XDigit}{2})+");

    public static PartitionPaths of(List<Field> key, Semantics semantics) {
        return new PartitionPaths(
                key, semantics.dialect() == Dialect.FLINK ? FLINK_NULL : HIVE_NULL, semantics);
    }

    /// Such as `country=cn/year=2024`.
    public String nameOf(List<Value> values) {
        var name = new StringJoiner("/");
        for (int index = 0; index < key.size(); index++) {
            String text = textOf(index, values.get(index));
            name.add(columnName(key.get(index)) + "=" + (text.isEmpty() ? nullName : escape(text)));
        }
        return name.toString();
    }

    /// The value of the key's column at `index`, before it is escaped. That of NULL is empty.
    public String textOf(int index, Value value) {
        Object content = value.content();
        if (content == null) {
            return "";
        }
        Type type = key.get(index).type();
        String text = ValueText.of(type, content, semantics.withDialect(Dialect.TARN));
        return semantics.dialect() == Dialect.HIVE && type instanceof DecimalType
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }

    /// The partitions that have a folder under `root`, with those folders.
    public List<Map.Entry<List<Value>, Path>> find(Path root) {
        List<Map.Entry<List<Value>, Path>> found = List.of(Map.entry(List.of(), root));
        for (Field column : key) {
            List<Map.Entry<List<Value>, Path>> deeper = new ArrayList<>();
            for (var parent : found) {
                for (Path folder : FileListing.folders(parent.getValue())) {
                    split(String.valueOf(folder.getFileName()))
                            .filter(part -> part.getKey().equalsIgnoreCase(column.name()))
                            .map(part -> valueOf(part.getValue(), column, folder))
                            .map(value ->
                                    Stream.concat(parent.getKey().stream(), Stream.of(value))
                                            .toList())
                            .ifPresent(values -> deeper.add(Map.entry(values, folder)));
                }
            }
            found = deeper;
        }
        return found;
    }

    /// The column and the value that a folder's name gives, if it gives any.
    static Optional<Map.Entry<String, String>> split(String folderName) {
        int sign = folderName.indexOf('=');
        return sign < 1
                ? Optional.empty()
                : Optional.of(
                        Map.entry(
                                unescape(folderName.substring(0, sign)),
                                unescape(folderName.substring(sign + 1))));
    }

    Value valueOf(String text, Field column, Path folder) {
        boolean staysText =
                semantics.dialect() == Dialect.HIVE && column.type() instanceof TextType;
        if (text.equals(nullName) && !staysText) {
            return new Value(column.type(), null);
        }
        try {
            return Casts.convert(
                    Value.of(text),
                    column.type(),
                    Casts.Mode.STRICT,
                    semantics.withDialect(Dialect.TARN));
        } catch (SqlError error) {
            throw error.within("the folder '" + folder + "'");
        }
    }

    private String columnName(Field column) {
        return escape(
                semantics.dialect() == Dialect.HIVE
                        ? column.name().toLowerCase(Locale.ROOT)
                        : column.name());
    }

    static String escape(String text) {
        var escaped = new StringBuilder();
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character < ' ' || character == 0x7F || ESCAPED.indexOf(character) >= 0) {
                escaped.append("%%%02X".formatted((int) character));
            } else {
                escaped.append(character);
            }
        }
        return escaped.toString();
    }

    private static String unescape(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(run ->
                        Matcher.quoteReplacement(
                                URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
    }
}
