/// The client's side of MySQL's protocol: logging in, queries whose rows are text, and packets.
@NullMarked
package dev.tarn.mysql.wire;

import org.jspecify.annotations.NullMarked;
