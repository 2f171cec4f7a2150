/// Decodes values, from the text of a query's rows and from the bytes of the log. Both give the
/// same content, boxed as in [dev.tarn.type.Value], and neither depends on a time zone.
@NullMarked
package dev.tarn.mysql.value;

import org.jspecify.annotations.NullMarked;
