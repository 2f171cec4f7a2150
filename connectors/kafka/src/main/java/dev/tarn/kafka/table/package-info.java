/// What a table's options say. Nothing here connects to a broker.
@NullMarked
package dev.tarn.kafka.table;

import org.jspecify.annotations.NullMarked;
