/// Follows MySQL and MariaDB. Start at [dev.tarn.mysql.replica.Replica], which both a mirror and a
/// `mysql-cdc` table read from.
///
/// It does not use Debezium's engine. That keeps positions and table definitions in stores of its
/// own, which cannot share Tarn's commit; copies a table again only through signals, and not as of
/// one moment; and needs a JDBC driver under the GPL or the LGPL. Debezium's binlog client, which
/// is under the Apache License, does the logging in. Its decoders lose unsigned numbers and
/// negative times, so values are decoded here.
@NullMarked
package dev.tarn.mysql;

import org.jspecify.annotations.NullMarked;
