/// Flink's formats for single messages, such as Kafka's. A message is read whole or not at all, and
/// may hold any number of rows. The change formats also serve files, with a message on each line.
@NullMarked
package dev.tarn.connector.message;

import org.jspecify.annotations.NullMarked;
