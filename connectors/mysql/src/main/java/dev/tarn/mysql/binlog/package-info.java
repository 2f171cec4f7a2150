/// A server's binary log, as a stream of events with positions between its transactions.
@NullMarked
package dev.tarn.mysql.binlog;

import org.jspecify.annotations.NullMarked;
