/// Keeps up with some of a server's tables. A table is copied as of a position in the log, and then
/// follows the log from there. What has been told is whole only where every table stands at the
/// same position, between two transactions.
@NullMarked
package dev.tarn.mysql.replica;

import org.jspecify.annotations.NullMarked;
