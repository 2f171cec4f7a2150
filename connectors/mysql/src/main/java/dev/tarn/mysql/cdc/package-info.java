/// Flink's `mysql-cdc` tables. Those of one job that read one server share a replica.
@NullMarked
package dev.tarn.mysql.cdc;

import org.jspecify.annotations.NullMarked;
