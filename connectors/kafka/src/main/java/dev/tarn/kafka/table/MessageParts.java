package dev.tarn.kafka.table;

import dev.tarn.catalog.Relation;
import dev.tarn.connector.ChangeMode;
import dev.tarn.connector.message.MessageFormat;
import dev.tarn.connector.message.MessageFormats;
import dev.tarn.connector.option.Options;
import dev.tarn.dialect.Names;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import dev.tarn.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// Shares a table's columns out between the key and the value.
record MessageParts(Relation.ConnectorTable table, Options options, boolean isUpsert) {
    private static final String KEY_FORMAT = "key.format";
    private static final String KEY_FIELDS = "key.fields";
    private static final String KEY_PREFIX = "key.fields-prefix";

    Optional<MessagePart> key() {
        List<String> names =
                isUpsert ? table.design().primaryKey() : Choices.list(options, KEY_FIELDS);
        String prefix = options.text(KEY_PREFIX).orElse("");
        if (isUpsert && names.isEmpty()) {
            throw invalid("needs a PRIMARY KEY, which is the key of its messages");
        }
        if (names.isEmpty() && options.text(KEY_FORMAT).isEmpty()) {
            return Optional.empty();
        }
        if (names.isEmpty()) {
            throw options.missing(KEY_FIELDS);
        }
        List<Integer> columns = names.stream().map(this::positionOf).toList();
        List<Field> fields =
                fieldsAt(columns).stream().map(field -> without(prefix, field)).toList();
        return Optional.of(
                new MessagePart(format(KEY_FORMAT, /* mayChange= */ false), columns, fields));
    }

    MessagePart value(Optional<MessagePart> key) {
        boolean hasAll =
                Choices.word(options, "value.fields-include", "all", "except_key")
                        .map("all"::equals)
                        .orElse(true);
        if (hasAll && !options.text(KEY_PREFIX).orElse("").isEmpty()) {
            throw invalid(
                    "has a 'key.fields-prefix', and so needs 'value.fields-include' ="
                            + " 'EXCEPT_KEY'");
        }
        List<Integer> left = key.filter(_ -> !hasAll).map(MessagePart::columns).orElse(List.of());
        List<Integer> columns =
                IntStream.range(0, table.storedFields().size())
                        .boxed()
                        .filter(column -> !left.contains(column))
                        .toList();
        MessageFormat format =
                format(options.spelling("value.format", "format"), /* mayChange= */ !isUpsert);
        if (!isUpsert
                && format.mode() == ChangeMode.APPEND
                && !table.design().primaryKey().isEmpty()) {
            throw invalid("cannot have a PRIMARY KEY, since its messages only add rows")
                    .withHint("use 'connector' = 'upsert-kafka'");
        }
        return new MessagePart(format, columns, fieldsAt(columns));
    }

    /// With `key.format` as `json`, the format's own options start with `key.json.`.
    private MessageFormat format(String option, boolean mayChange) {
        String name = options.text(option).orElseThrow(() -> options.missing(option));
        MessageFormat format =
                MessageFormats.of(
                        name,
                        options.under(option.replace("format", name + ".")),
                        table.definition().semantics());
        if (!mayChange && format.mode() != ChangeMode.APPEND) {
            throw options.invalid(option, "a format of plain rows, such as json");
        }
        return format;
    }

    private int positionOf(String name) {
        List<Field> fields = table.storedFields();
        return Names.find(name, fields, Field::name, table.definition().semantics().dialect())
                .map(fields::indexOf)
                .orElseThrow(() ->
                        invalid(
                                "has no stored column \""
                                        + name
                                        + "\" for the key of its messages"));
    }

    private List<Field> fieldsAt(List<Integer> columns) {
        return columns.stream().map(table.storedFields()::get).toList();
    }

    private Field without(String prefix, Field field) {
        if (!field.name().startsWith(prefix)) {
            throw options.invalid(KEY_PREFIX, "the start of the name of every column of the key");
        }
        return new Field(field.name().substring(prefix.length()), field.type(), field.nullable());
    }

    private SqlError invalid(String complaint) {
        return SqlError.of(
                ErrorCode.INVALID_STATEMENT, "table \"%s\" %s", table.name().table(), complaint);
    }
}
