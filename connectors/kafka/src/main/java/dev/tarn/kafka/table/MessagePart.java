package dev.tarn.kafka.table;

import dev.tarn.connector.message.MessageFormat;
import dev.tarn.type.Field;
import java.util.List;

/// The key or the value of a table's messages.
///
/// @param columns its positions among the table's stored columns
/// @param fields the same, with the names that they have in a message
public record MessagePart(MessageFormat format, List<Integer> columns, List<Field> fields) {}
